#ifndef LINTEL_SYSTEMS_ELEMENT_BODY_H_
#define LINTEL_SYSTEMS_ELEMENT_BODY_H_

#include <array>
#include <string_view>
#include <vector>

#include "kernel/geometry/box3.h"
#include "kernel/geometry/outlines.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/triangles.h"
#include "systems/common/display.h"
#include "systems/element/roles.h"

// The derived components of elements, and ways to look at their meshes.

namespace lintel {

// An element's meshes, as its parent sees them.
struct ElementBody {
  static constexpr std::string_view kName = "_ElementBody";
  static constexpr bool kIsGeometry = true;

  friend bool operator==(const ElementBody&, const ElementBody&) = default;

  ElementRole role;
  std::vector<Part> parts;
  Matrix placement;
};

// A triangle, counter-clockwise as seen from outside.
using Facet3 = std::array<Vec3, 3>;

// How an element and its children bound rooms, in the frame of its parent.
struct RoomBoundary {
  static constexpr std::string_view kName = "_RoomBoundary";
  static constexpr bool kIsGeometry = true;

  Box Bounds() const { return bounds; }

  friend bool operator==(const RoomBoundary&, const RoomBoundary&) = default;

  // The convex pieces of the plan of a wall or a column.
  std::vector<Ring> uprights;
  // The faces of a slab that can be stood on.
  std::vector<Facet3> floors;
  // The undersides of a slab, a ceiling or a roof.
  std::vector<Facet3> soffits;
  Box bounds;
};

// Returns the triangle's normal, times its area.
inline Vec3 AreaVectorOf(const Facet3& facet) {
  return Cross(facet[1] - facet[0], facet[2] - facet[0]) * 0.5;
}

// Calls `visit(const Facet3&)` for each triangle, once `placement` has moved
// it.
template <typename Visit>
void ForEachFacet(absl::Span<const Part> parts, const Matrix& placement,
                  Visit visit) {
  for (const Part& part : parts) {
    const Matrix whole = placement * Matrix::Of(part.transform);
    const auto& positions = part.mesh->positions;
    for (const Mesh::Section& section : part.mesh->sections) {
      ForEachTriangle(*part.mesh, section, whole, [&](auto... corners) {
        visit(Facet3{whole.Apply(ToVec3(positions[corners]))...});
      });
    }
  }
}

Box3 BoundsOfParts(absl::Span<const Part> parts, const Matrix& placement);

// Returns the convex hull of the parts' plan.
Ring HullOfParts(absl::Span<const Part> parts, const Matrix& placement);

// Returns counter-clockwise rings that together cover the parts' plan. They may
// overlap. A part of over 2,000 triangles gives its convex hull.
std::vector<Ring> ShadowOf(absl::Span<const Part> parts,
                           const Matrix& placement);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ELEMENT_BODY_H_
