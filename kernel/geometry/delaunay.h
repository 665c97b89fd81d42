#ifndef LINTEL_KERNEL_GEOMETRY_DELAUNAY_H_
#define LINTEL_KERNEL_GEOMETRY_DELAUNAY_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/region.h"

namespace lintel {

// Fills the empty `triangles` with the constrained Delaunay triangulation of
// the area to the left of `edges`. Returns false, and adds nothing, unless the
// points are distinct and span some area, and the edges meet only at their ends
// and have the area on their left alone. Never throws.
bool TriangulateDelaunay(RingView points, absl::Span<const Edge> edges,
                         std::vector<std::array<uint32_t, 3>>& triangles);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_DELAUNAY_H_
