#ifndef LINTEL_KERNEL_GEOMETRY_TRIANGULATE_H_
#define LINTEL_KERNEL_GEOMETRY_TRIANGULATE_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/region.h"

namespace lintel {

// Indices of three points, counter-clockwise.
using Triangle = std::array<uint32_t, 3>;

// Replaces `triangles` with a tiling of the area to the left of `edges`. It
// adds no point and skips none, so neighbouring faces meet without T-vertices.
//
// As many edges must leave each point as reach it. Given that, the boundary of
// the triangles is exactly `edges`. Returns false if it finds no proper tiling,
// as when edges cross, points coincide or there is no area. The triangles may
// then overlap, but a solid made from them is still closed.
bool Triangulate(RingView points, absl::Span<const Edge> edges,
                 std::vector<Triangle>& triangles);

// Returns convex, counter-clockwise rings that tile `shape`: its outline if
// that will do, and otherwise triangles. Returns none if the shape is too
// tangled for Resolve (region.h).
std::vector<Ring> ConvexPieces(const Shape& shape);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_TRIANGULATE_H_
