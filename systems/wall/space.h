#ifndef LINTEL_SYSTEMS_WALL_SPACE_H_
#define LINTEL_SYSTEMS_WALL_SPACE_H_

#include <vector>

#include "kernel/schedule/plugin.h"
#include "systems/common/occupancy.h"
#include "systems/wall/components.h"
#include "systems/wall/footprint.h"

namespace lintel {

// Returns upright prisms that fill a wall from its base to its top, in the
// frame of its level. The span's steps and notches are ignored. Each of
// `openings` is a rectangle that is left clear, by distance along the wall and
// height above its base.
std::vector<Block> BlocksOfWall(const WallAxis& axis,
                                const WallFootprint& footprint,
                                const WallSpan& span,
                                absl::Span<const Box> openings);

// Returns the prisms that fill a hole in a wall, and `reach` out from each
// face.
std::vector<Block> BlocksOfOpening(const WallAxis& axis, const WallSpan& span,
                                   const Box& hole, double reach);

// Adds the system that gives each wall its Occupancy, with a clearance for each
// opening. It runs only while the scene has the `clashes` resource.
void AddWallSpace(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_SPACE_H_
