#include "systems/clash/body.h"

#include <algorithm>

#include "kernel/geometry/convex.h"

namespace lintel {

void Body::Measure() {
  for (const auto& [plan, y] : blocks) {
    const Box box = BoundsOf(plan);
    if (!box.empty()) {
      bounds.Add(Box3{AtHeight(box.min, y.from), AtHeight(box.max, y.to)});
    }
  }
  for (const RoofFacet& facet : facets) {
    for (const Vec3& corner : facet.corners) bounds.Add(corner);
  }
}

Block Placed(const Block& own, const Matrix& placement) {
  Block placed = {.y = {Box::kFar, -Box::kFar}};
  for (const Vec2 corner : own.plan) {
    for (const double y : {own.y.from, own.y.to}) {
      const Vec3 point = placement.Apply(AtHeight(corner, y));
      placed.plan.push_back(InPlan(point));
      placed.y = {std::min(placed.y.from, point.y),
                  std::max(placed.y.to, point.y)};
    }
  }
  placed.plan = ConvexHull(std::move(placed.plan));
  return placed;
}

Box Bodies::Bounds() const {
  Box3 bounds;
  for (const Body& body : list) bounds.Add(body.bounds);
  return bounds.plan();
}

}  // namespace lintel
