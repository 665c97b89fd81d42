#ifndef LINTEL_SYSTEMS_WALL_WALL_MESH_H_
#define LINTEL_SYSTEMS_WALL_WALL_MESH_H_

#include <optional>

#include "absl/types/span.h"
#include "kernel/geometry/mesh.h"
#include "kernel/schedule/context.h"
#include "lintel/v1/elements.pb.h"
#include "systems/wall/components.h"
#include "systems/wall/footprint.h"
#include "systems/wall/overlaps.h"

namespace lintel {

// Returns the wall as a closed solid in its own frame, which is empty if the
// cutouts leave nothing. Returns nothing if they are too tangled to resolve.
// `overlaps` may be null.
std::optional<Mesh> BuildWallMesh(const v1::Wall& wall,
                                  const WallFootprint& footprint,
                                  const WallSpan& span,
                                  const WallOverlaps* overlaps,
                                  absl::Span<const Related<Cutout>> cutouts);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_WALL_MESH_H_
