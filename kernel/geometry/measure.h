#ifndef LINTEL_KERNEL_GEOMETRY_MEASURE_H_
#define LINTEL_KERNEL_GEOMETRY_MEASURE_H_

#include <cstddef>
#include <string>

#include "kernel/geometry/mesh.h"
#include "kernel/geometry/transform.h"

namespace lintel {

// The measurements and defects of one or more meshes. They are computed from
// the floats alone, with vertices welded only where they are equal.
struct Measures {
  static Measures Of(const Mesh& mesh) {
    Measures measures;
    measures.Add(mesh, {});
    return measures;
  }

  void Add(const Mesh& mesh, const Matrix& placement);

  // Describes the defects, or returns an empty string if the mesh is fit to
  // draw. If `solid`, the mesh must also be closed and face outward.
  std::string Faults(bool solid) const;

  // The volume has meaning only for closed meshes. One that faces inward, or
  // that its placement mirrors, counts as negative.
  double volume = 0;
  double area = 0;
  Vec3 min = {Box::kFar, Box::kFar, Box::kFar};
  Vec3 max = min * -1;
  // The Euler characteristic: 2 for each piece of a solid, less 2 for each hole
  // through it.
  int euler = 0;
  // Edges that are not used as often in one direction as in the other.
  size_t open_edges = 0;
  size_t collapsed_triangles = 0;
  // Triangles that face 60 degrees or more away from their first vertex's
  // normal. One of 5 square millimetres or less is not counted.
  size_t flipped_triangles = 0;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_MEASURE_H_
