#ifndef LINTEL_KERNEL_GEOMETRY_FACETS_H_
#define LINTEL_KERNEL_GEOMETRY_FACETS_H_

#include <array>
#include <string_view>
#include <vector>

#include "kernel/geometry/mesh_builder.h"
#include "kernel/geometry/triangulate.h"
#include "kernel/geometry/vector.h"

namespace lintel {

// A plane that a boolean's faces may lie in, by three of its points.
struct PaintedPlane {
  std::array<Vec3, 3> points;
  std::string_view slot;
};

// Turns the exact result of booleans, rounded to doubles, into faces that stay
// a closed solid as floats. Each triangle takes its slot and its normal from
// the first of `painted` that it lies in.
void AddFacets(const std::vector<Vec3>& points,
               const std::vector<Triangle>& triangles,
               const std::vector<PaintedPlane>& painted, MeshBuilder& mesh);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_FACETS_H_
