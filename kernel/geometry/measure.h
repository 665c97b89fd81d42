#ifndef LINTEL_KERNEL_GEOMETRY_MEASURE_H_
#define LINTEL_KERNEL_GEOMETRY_MEASURE_H_

#include <cstddef>
#include <string>

#include "kernel/geometry/mesh.h"
#include "kernel/geometry/transform.h"

namespace lintel {

// What a mesh is judged and measured by. It is found from the floats alone,
// with vertices welded only where they are equal.
struct Measures {
  static Measures Of(const Mesh& mesh) {
    Measures measures;
    measures.Add(mesh, {});
    return measures;
  }

  void Add(const Mesh& mesh, const Matrix& placement);

  // Empty for a mesh that is fit to draw; for a `solid`, also closed and
  // outward.
  std::string Faults(bool solid) const;

  double volume = 0;
  double area = 0;
  Vec3 min = {Box::kFar, Box::kFar, Box::kFar};
  Vec3 max = min * -1;
  // 2 for each piece of a solid, less 2 for each hole through it.
  int euler = 0;
  // Edges that are not used as often in one direction as in the other.
  size_t open_edges = 0;
  size_t collapsed_triangles = 0;
  // Triangles that face away from their vertices' normals.
  size_t flipped_triangles = 0;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_MEASURE_H_
