#ifndef LINTEL_KERNEL_GEOMETRY_CSG_PARTITION_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_PARTITION_H_

#include <stop_token>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/csg/tree.h"

namespace lintel::csg {

// Adds to `tree` a binary space partition of what `faces` enclose, and returns
// its root. Appends to `surface` that solid's facets within the bounds.
//
// The faces only choose the planes, and tell which cells are full. The facets
// come from those cells, so they fit together exactly whatever the faces were.
NodeId Partition(absl::Span<const ConvexFace> faces, Planes& planes,
                 Facets& facets, Tree& tree, const std::stop_token& stop,
                 std::vector<Facet>& surface);

}  // namespace lintel::csg

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_PARTITION_H_
