#ifndef LINTEL_KERNEL_GEOMETRY_HEIGHTFIELD_H_
#define LINTEL_KERNEL_GEOMETRY_HEIGHTFIELD_H_

#include <string_view>
#include <vector>

#include "kernel/geometry/mesh.h"
#include "kernel/geometry/vector.h"

namespace lintel {

// Heights on a square grid of at least two samples each way. Each cell is two
// triangles, split from its corner at (+X, -Z) to that at (-X, +Z).
struct Heightfield {
  size_t rows() const { return heights.size() / columns; }

  // Beyond the grid, the height at its edge.
  double At(Vec2 point) const;

  // A smooth sheet, relative to `origin`.
  Mesh ToMesh(std::string_view slot) const;

  friend bool operator==(const Heightfield&, const Heightfield&) = default;

  Vec2 origin;
  double spacing;
  size_t columns;
  std::vector<double> heights;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_HEIGHTFIELD_H_
