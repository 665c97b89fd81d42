#ifndef LINTEL_KERNEL_GEOMETRY_TRIANGLES_H_
#define LINTEL_KERNEL_GEOMETRY_TRIANGLES_H_

#include <array>

#include "kernel/geometry/mesh.h"
#include "kernel/geometry/transform.h"

namespace lintel {

inline Vec3 ToVec3(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }

// Calls `visit(a, b, c)` with the indices of each triangle of a section, in the
// order that is counter-clockwise from outside once `placement` has applied.
template <typename Visit>
void ForEachTriangle(const Mesh& mesh, const Mesh::Section& section,
                     const Matrix& placement, Visit visit) {
  const int mirrored = DeterminantOf(placement) < 0 ? 1 : 0;
  for (uint32_t i = section.first_index;
       i < section.first_index + section.index_count; i += 3) {
    visit(mesh.indices[i], mesh.indices[i + 1 + mirrored],
          mesh.indices[i + 2 - mirrored]);
  }
}

// Returns the area of a section of a mesh, once `placement` has applied.
inline double AreaOf(const Mesh& mesh, const Mesh::Section& section,
                     const Matrix& placement) {
  double area = 0;
  ForEachTriangle(mesh, section, placement,
                  [&](uint32_t a, uint32_t b, uint32_t c) {
                    const auto edge_to = [&](uint32_t to) {
                      return placement.ApplyLinear(ToVec3(mesh.positions[to]) -
                                                   ToVec3(mesh.positions[a]));
                    };
                    area += Length(Cross(edge_to(b), edge_to(c))) / 2;
                  });
  return area;
}

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_TRIANGLES_H_
