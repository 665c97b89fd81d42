#ifndef LINTEL_SYSTEMS_ROOF_SOLID_H_
#define LINTEL_SYSTEMS_ROOF_SOLID_H_

#include <array>
#include <string_view>

#include "kernel/geometry/box3.h"
#include "kernel/geometry/mesh.h"

namespace lintel {

// A roof's mesh and its bounds, by which the nodes under and beside it find it.
struct RoofSolid {
  static constexpr std::string_view kName = "_RoofSolid";
  static constexpr bool kIsGeometry = true;

  Box Bounds() const { return bounds.Placed(placement).plan(); }

  // Calls `visit(corners, slot)` for each triangle, as `frame` places it.
  template <typename Visit>
  void ForEachTriangle(const Matrix& frame, Visit visit) const {
    for (const auto& [slot, first, count] : mesh->sections) {
      for (uint32_t i = first; i < first + count; i += 3) {
        std::array<Vec3, 3> corners;
        for (uint32_t k = 0; k < 3; ++k) {
          const auto [x, y, z] = mesh->positions[mesh->indices[i + k]];
          corners[k] = frame.Apply(origin + Vec3{x, y, z});
        }
        visit(corners, slot);
      }
    }
  }

  friend bool operator==(const RoofSolid& a, const RoofSolid& b) {
    return a.mesh->id == b.mesh->id && a.origin == b.origin &&
           a.bounds == b.bounds && a.placement == b.placement;
  }

  // The mesh is never null. Dormers, skylights and chimneys are joined to it,
  // so it has no holes where they are; their faces have the slot kInsertSlot.
  MeshPtr mesh;
  // The mesh's origin and the roof's bounds, both in the roof's frame.
  Vec3 origin;
  Box3 bounds;
  // Takes the roof's frame to its parent's.
  Matrix placement;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_SOLID_H_
