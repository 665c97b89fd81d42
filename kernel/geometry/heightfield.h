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

  // Returns the height at `point`. Beyond the grid, that is the height at its
  // edge.
  double At(Vec2 point) const;

  // Returns the surface as a smooth-shaded sheet, relative to `origin`.
  Mesh ToMesh(std::string_view slot) const;

  friend bool operator==(const Heightfield&, const Heightfield&) = default;

  Vec2 origin;
  double spacing;
  size_t columns;
  // The samples, row by row. Columns run along +X, and rows along +Z.
  std::vector<double> heights;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_HEIGHTFIELD_H_
