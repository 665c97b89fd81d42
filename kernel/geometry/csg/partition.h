#ifndef LINTEL_KERNEL_GEOMETRY_CSG_PARTITION_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_PARTITION_H_

#include <stop_token>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/csg/tree.h"

namespace lintel::csg {

// A solid as its caller knows it, which may be only roughly consistent.
struct Enclosure {
  // Their planes divide space into cells.
  absl::Span<const ConvexFace> faces;
  // It is asked about one point deep within each cell.
  absl::FunctionRef<bool(const Vec3&)> contains;
  // The surface of a convex solid, beyond which the other two are not asked.
  // It must not be empty.
  absl::Span<const Facet> limit;
};

// Adds to `tree` a binary space partition of the solid, and returns its root.
// Appends to `surface` the solid's facets within its limit. Those come from
// the cells, so they fit together exactly whatever the faces were.
NodeId Partition(const Enclosure& solid, Planes& planes, Facets& facets,
                 Tree& tree, const std::stop_token& stop,
                 std::vector<Facet>& surface);

}  // namespace lintel::csg

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_PARTITION_H_
