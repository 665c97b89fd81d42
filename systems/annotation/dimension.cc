#include <cmath>

#include "absl/strings/str_cat.h"
#include "kernel/geometry/sketch.h"
#include "systems/annotation/marks.h"
#include "systems/common/convert.h"

namespace lintel::annotation {
namespace {

using v1::Dimension;

std::string Worded(const Dimension& dimension, const std::string& figure) {
  return absl::StrCat(dimension.prefix(),
                      dimension.text().empty() ? figure : dimension.text(),
                      dimension.suffix());
}

void DrawLinear(const Dimension& dimension, const Ring& points,
                const Marks& marks) {
  const Vec2 origin = ToVec2(dimension.origin());
  const Vec2 along = Normalized(ToVec2(dimension.direction()));
  const auto witness = [&](Vec2 point) {
    const Vec2 foot = origin + along * Dot(point - origin, along);
    if (Distance(point, foot) > marks.Paper(1)) {
      const Vec2 step = Normalized(foot - point) * marks.Paper(1);
      marks.Line({point + step, foot + step});
    }
    return foot;
  };
  for (size_t i = 1; i < points.size(); i += dimension.continuous() ? 1 : 2) {
    const Vec2 from = witness(points[i - 1]);
    const Vec2 to = witness(points[i]);
    const char* const name =
        dimension.mode() == Dimension::MODE_CHORD ? "CH " : "";
    marks.Span(from, to,
               Worded(dimension, name + marks.LengthText(Distance(from, to))));
  }
}

// The second point is the arc's centre.
void DrawArc(const Dimension& dimension, const Ring& points,
             const Marks& marks) {
  if (points.size() < 3) return;
  const Vec2 centre = points[1];
  const Vec2 start = points[0] - centre;
  const double sweep = AngleOf(Unturned(points[2] - centre, Normalized(start)));
  Ring arc;
  for (const double angle : SpreadOver({0, sweep}, 17)) {
    arc.push_back(centre + Turned(start, {std::cos(angle), std::sin(angle)}));
  }
  marks.Line({points[0], centre, points[2]}, /*dashed=*/true);
  marks.Line(arc);
  const std::string figure =
      dimension.mode() == Dimension::MODE_ANGULAR
          ? Degrees(std::abs(sweep))
          : "ARC " + marks.LengthText(Length(start) * std::abs(sweep));
  const Vec2 middle = arc[arc.size() / 2];
  marks.Text(Worded(dimension, figure),
             middle + Normalized(middle - centre) * marks.Paper(5));
}

void DrawCoordinates(const Dimension& dimension, const Ring& points,
                     const Marks& marks) {
  for (size_t i = 0; i < points.size(); ++i) {
    marks.Cross(points[i]);
    if (i == 0) continue;
    const Vec2 offset = points[i] - points[0];
    marks.Text(
        Worded(dimension, absl::StrCat("X ", marks.LengthText(offset.x), ", Y ",
                                       marks.LengthText(offset.y))),
        points[i] - Vec2{0, marks.Paper(3)});
  }
}

}  // namespace

void DrawDimension(const NodeInPlan& placed, const PlanSheet& sheet) {
  const Dimension& dimension = placed.view.authored().dimension();
  if (dimension.drawing() > Dimension::DRAWING_FLOOR_PLAN) return;
  Ring points;
  for (const Vec3& point : placed.view.Get<MeasuredPoints>()->list) {
    points.push_back(InPlan(point));
  }
  const double across = Distance(points[0], points[1]);
  const Marks marks(placed, sheet);
  switch (dimension.mode()) {
    case Dimension::MODE_RADIUS:
      return marks.Span((points[0] + points[1]) / 2, points[1],
                        Worded(dimension, "R " + marks.LengthText(across / 2)));
    case Dimension::MODE_DIAMETER:
      return marks.Span(points[0], points[1],
                        Worded(dimension, "Ø " + marks.LengthText(across)));
    case Dimension::MODE_CENTER_MARK:
      return marks.Cross(points[0]);
    case Dimension::MODE_ARC_LENGTH:
    case Dimension::MODE_ANGULAR:
      return DrawArc(dimension, points, marks);
    case Dimension::MODE_COORDINATE:
      return DrawCoordinates(dimension, points, marks);
    default:
      return DrawLinear(dimension, points, marks);
  }
}

}  // namespace lintel::annotation
