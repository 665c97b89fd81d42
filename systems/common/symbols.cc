#include "systems/common/symbols.h"

#include <algorithm>
#include <utility>

#include "kernel/geometry/convex.h"
#include "kernel/geometry/sketch.h"
#include "systems/common/display.h"

namespace lintel {

std::string_view RoleOf(const NodeInPlan& placed) {
  return v1::Node::descriptor()
      ->FindFieldByNumber(placed.view.authored().kind_case())
      ->name();
}

void DrawOutline(const NodeInPlan& placed, const PlanSheet& sheet) {
  Ring points;
  double lowest = Box::kFar;
  for (const Part& part : placed.view.Get<Parts>()->list) {
    const Matrix placement = placed.placement * Matrix::Of(part.transform);
    for (const auto [x, y, z] : part.mesh->positions) {
      const Vec3 point = placement.Apply({x, y, z});
      points.push_back(InPlan(point));
      lowest = std::min(lowest, point.y);
    }
  }
  sheet.Begin(RoleOf(placed), placed.id);
  sheet.Polygon({ConvexHull(std::move(points))},
                {.stroke = "#555",
                 .width = 0.12,
                 .dashed = lowest > PlanSheet::kCutHeight});
  sheet.End();
}

Ring CircleAt(Vec2 centre, double radius) {
  return Translated({Ellipse({radius, radius}, 24)}, centre).outline;
}

}  // namespace lintel
