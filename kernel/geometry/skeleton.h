#ifndef LINTEL_KERNEL_GEOMETRY_SKELETON_H_
#define LINTEL_KERNEL_GEOMETRY_SKELETON_H_

#include <optional>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/vector.h"

// Straight skeletons. Each function returns nothing for a ring that is not
// simple and counter-clockwise, and never throws.

namespace lintel {

// The faces that rise from each edge of `ring` at a slope of 1, until they
// meet. Each is counter-clockwise in plan, and they share their corners
// exactly.
std::optional<std::vector<std::vector<Vec3>>> HipFaces(RingView ring);

// The ring with every edge moved out by `distance`, which is positive. Corners
// stay sharp, and a gap that closes is filled.
std::optional<Ring> Grow(RingView ring, double distance);

// The pieces that are left when every edge is moved in by `distance`.
std::optional<std::vector<Ring>> Shrink(RingView ring, double distance);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_SKELETON_H_
