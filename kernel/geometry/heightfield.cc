#include "kernel/geometry/heightfield.h"

#include <algorithm>
#include <utility>

#include "kernel/geometry/mesh_builder.h"

namespace lintel {

double Heightfield::At(Vec2 point) const {
  const Vec2 cells = (point - origin) / spacing;
  const double x = std::clamp(cells.x, 0.0, columns - 1.0);
  const double z = std::clamp(cells.y, 0.0, rows() - 1.0);
  const size_t column = std::min(static_cast<size_t>(x), columns - 2);
  const size_t row = std::min(static_cast<size_t>(z), rows() - 2);
  const double* near = &heights[row * columns + column];
  const double* far = near + columns;
  const Vec2 in = {x - column, z - row};
  if (in.x + in.y <= 1) {
    return near[0] + (near[1] - near[0]) * in.x + (far[0] - near[0]) * in.y;
  }
  return far[1] + (far[0] - far[1]) * (1 - in.x) +
         (near[1] - far[1]) * (1 - in.y);
}

Mesh Heightfield::ToMesh(std::string_view slot) const {
  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
  for (uint32_t i = 0; i < rows() * columns; ++i) {
    const size_t column = i % columns;
    const size_t row = i / columns;
    points.push_back({column * spacing, heights[i], row * spacing});
    if (column == 0 || row == 0) continue;
    const uint32_t near = i - columns;
    triangles.insert(triangles.end(),
                     {{near - 1, i - 1, near}, {near, i - 1, i}});
  }
  MeshBuilder mesh;
  mesh.AddSmoothFace({slot, {0, 1, 0}}, points, triangles);
  return std::move(mesh).Build();
}

}  // namespace lintel
