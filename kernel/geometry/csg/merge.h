#ifndef LINTEL_KERNEL_GEOMETRY_CSG_MERGE_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_MERGE_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/csg/facets.h"

namespace lintel::csg {

// A surface as the edges round its faces.
struct Wireframe {
  struct Face {
    Vec3 normal;
    FaceLabel label;
  };
  // An edge that has `face` on its left.
  struct HalfEdge {
    uint32_t face;
    uint32_t from;
    uint32_t to;
  };

  // The vertices, in the caller's frame and not relative to Planes::origin().
  std::vector<Vec3> points;
  std::vector<Face> faces;
  std::vector<HalfEdge> edges;
};

// Merges the facets of a closed surface that share a plane and a label,
// exactly. The result has only true corners and no T-vertices, so every
// half-edge has a twin. Faces and edges may be of any small size, or none.
Wireframe Merge(absl::Span<const Facet> surface, const Planes& planes,
                const Facets& facets);

}  // namespace lintel::csg

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_MERGE_H_
