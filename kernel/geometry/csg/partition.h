#ifndef LINTEL_KERNEL_GEOMETRY_CSG_PARTITION_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_PARTITION_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/csg/tree.h"

namespace lintel::csg {

// Describes a solid by faces and a point test, which need agree only roughly.
struct Enclosure {
  // The faces, whose planes divide space into cells.
  absl::Span<const ConvexFace> faces;
  // Returns true for a point in the solid. It is called for one point deep
  // within each cell.
  absl::FunctionRef<bool(const Vec3&)> contains;
  // The surface of a convex solid, outside which `faces` and `contains` are not
  // used. It must not be empty.
  absl::Span<const Facet> limit;
};

// Adds to `tree` a binary space partition of the solid, and returns its root.
// Appends to `surface` the solid's facets within its limit. Those come from the
// cells, so they fit together exactly whatever the faces were.
NodeId Partition(const Enclosure& solid, Planes& planes, Facets& facets,
                 Tree& tree, std::vector<Facet>& surface);

}  // namespace lintel::csg

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_PARTITION_H_
