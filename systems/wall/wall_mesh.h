#ifndef LINTEL_SYSTEMS_WALL_WALL_MESH_H_
#define LINTEL_SYSTEMS_WALL_WALL_MESH_H_

#include <optional>

#include "absl/types/span.h"
#include "kernel/geometry/mesh_pool.h"
#include "kernel/schedule/context.h"
#include "lintel/v1/elements.pb.h"
#include "systems/common/display.h"
#include "systems/wall/components.h"
#include "systems/wall/footprint.h"
#include "systems/wall/overlaps.h"
#include "systems/wall/ties.h"

namespace lintel {

// All that a wall's solids are made from. The pointers may be null.
struct WallShape {
  const v1::Wall& wall;
  const WallAxis& axis;
  const WallFootprint& footprint;
  const WallSpan& span;
  const WallOverlaps* overlaps;
  const WallTies* ties;
  absl::Span<const Related<Cutout>> cutouts;
};

// Returns the wall as one closed solid in its own frame, or as one for each of
// its layers. There is none if the cutouts leave nothing. Returns nothing if
// they are too tangled to resolve.
std::optional<Parts> BuildWallSolids(const WallShape& shape, MeshPool& meshes);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_WALL_MESH_H_
