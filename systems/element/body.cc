#include "systems/element/body.h"

#include <utility>

#include "kernel/geometry/convex.h"

namespace lintel {

Box3 BoundsOfParts(absl::Span<const Part> parts, const Matrix& placement) {
  Box3 bounds;
  ForEachFacet(parts, placement, [&](const Facet3& facet) {
    for (const Vec3& corner : facet) bounds.Add(corner);
  });
  return bounds;
}

Ring HullOfParts(absl::Span<const Part> parts, const Matrix& placement) {
  Ring points;
  ForEachFacet(parts, placement, [&](const Facet3& facet) {
    for (const Vec3& corner : facet) points.push_back(InPlan(corner));
  });
  return ConvexHull(std::move(points));
}

std::vector<Ring> ShadowOf(absl::Span<const Part> parts,
                           const Matrix& placement) {
  constexpr size_t kMostTriangles = 2000;
  std::vector<Ring> rings;
  for (const Part& part : parts) {
    if (part.mesh->indices.size() > 3 * kMostTriangles) {
      rings.push_back(HullOfParts({&part, 1}, placement));
      continue;
    }
    // A face that looks up runs clockwise in plan.
    ForEachFacet({&part, 1}, placement, [&](const Facet3& facet) {
      if (AreaVectorOf(facet).y < 1e-8) return;
      rings.push_back({InPlan(facet[2]), InPlan(facet[1]), InPlan(facet[0])});
    });
  }
  return rings;
}

}  // namespace lintel
