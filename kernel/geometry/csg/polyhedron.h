#ifndef LINTEL_KERNEL_GEOMETRY_CSG_POLYHEDRON_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_POLYHEDRON_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "kernel/geometry/csg/space.h"
#include "kernel/geometry/mesh_builder.h"

namespace lintel {

// A closed surface of flat faces. Each edge is used as often in one direction
// as in the other, and no two points are equal as floats.
struct Polyhedron {
  // All of the surface that has one plane and one label. It may have holes, and
  // be in several pieces.
  struct Face {
    // The unit normal, pointing outward.
    Vec3 normal;
    FaceLabel label;
    // The face's corners, as indices of `points`.
    std::vector<uint32_t> corners;
    // Edges and triangles both hold indices of `corners`. Seen from outside,
    // the face is to the left of its edges.
    std::vector<Edge> edges;
    std::vector<Triangle> triangles;
  };

  // Adds every face to `mesh`, in the slot that `slot_of` gives for its label.
  void AddTo(MeshBuilder& mesh,
             absl::FunctionRef<std::string_view(FaceLabel)> slot_of) const;

  std::vector<Vec3> points;
  std::vector<Face> faces;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_POLYHEDRON_H_
