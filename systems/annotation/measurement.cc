#include <cmath>

#include "systems/annotation/marks.h"
#include "systems/common/convert.h"

namespace lintel::annotation {
namespace {

using v1::Measurement;

// Returns the figure for the polygon through `points`.
std::string FigureOfPolygon(const Measurement& measurement,
                            absl::Span<const Vec3> points, const Marks& marks) {
  Vec3 area;
  double perimeter = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec3& next = points[(i + 1) % points.size()];
    area = area + Cross(points[i] - points[0], next - points[0]) * 0.5;
    perimeter += Length(next - points[i]);
  }
  if (measurement.type() == Measurement::TYPE_PERIMETER) {
    return "P " + marks.LengthText(perimeter);
  }
  return measurement.type() == Measurement::TYPE_AREA
             ? marks.AreaText(Length(area))
             : marks.VolumeText(
                   std::abs(Dot(area, ToVec3(measurement.extrusion()))));
}

}  // namespace

void DrawMeasurement(const NodeInPlan& placed, const PlanSheet& sheet) {
  const Measurement& measurement = placed.view.authored().measurement();
  const std::vector<Vec3>& points = placed.view.Get<MeasuredPoints>()->list;
  Ring plan;
  for (const Vec3& point : points) plan.push_back(InPlan(point));
  const Marks marks(placed, sheet);
  if (measurement.type() <= Measurement::TYPE_DISTANCE || points.size() < 3) {
    return marks.Span(plan[0], plan[1],
                      marks.LengthText(Length(points[1] - points[0])));
  }
  if (measurement.type() == Measurement::TYPE_ANGLE) {
    const Vec3 first = points[0] - points[1];
    const Vec3 second = points[2] - points[1];
    marks.Line({plan[0], plan[1], plan[2]});
    const Vec2 between =
        Normalized(Normalized(InPlan(first)) + Normalized(InPlan(second)));
    return marks.Text(
        Degrees(std::atan2(Length(Cross(first, second)), Dot(first, second))),
        plan[1] + between * marks.Paper(7));
  }
  marks.Text(FigureOfPolygon(measurement, points, marks),
             BoundsOf(plan).centre());
  plan.push_back(plan.front());
  marks.Line(plan, /*dashed=*/true);
}

}  // namespace lintel::annotation
