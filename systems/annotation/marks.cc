#include "systems/annotation/marks.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "absl/strings/str_format.h"
#include "systems/common/symbols.h"

namespace lintel::annotation {
namespace {

constexpr std::string_view kInk = "#334155";
constexpr double kLetters = 2.2;

}  // namespace

Marks::Marks(const NodeInPlan& placed, const PlanSheet& sheet)
    : placed_(placed), sheet_(sheet) {
  sheet_.Begin(RoleOf(placed), placed.id);
}

void Marks::Line(Ring points, bool dashed) const {
  sheet_.Line(Placed(placed_.placement, std::move(points)),
              {.stroke = kInk, .width = 0.12, .dashed = dashed});
}

void Marks::Cross(Vec2 centre) const {
  for (const Vec2 arm : {Vec2{Paper(1.5), 0}, Vec2{0, Paper(1.5)}}) {
    Line({centre - arm, centre + arm});
  }
}

void Marks::Span(Vec2 from, Vec2 to, std::string_view text) const {
  const Vec2 along = Normalized(to - from);
  const Vec2 slash = (along - Left(along)) * Paper(0.8);
  Line({from, to});
  Line({from - slash, from + slash});
  Line({to - slash, to + slash});
  const bool upright = std::abs(along.y) > std::abs(along.x);
  Text(text, (from + to) / 2 - (upright ? Vec2{1, 0} : Vec2{0, 1}) * Paper(1.8),
       upright);
}

void Marks::Bubble(Vec2 centre, std::string_view text) const {
  sheet_.Polygon({Placed(placed_.placement, CircleAt(centre, Paper(3.5)))},
                 {.fill = "#fff", .stroke = kInk});
  Text(text, centre);
}

void Marks::Text(std::string_view text, Vec2 at, bool upright) const {
  const Vec2 to_baseline =
      (upright ? Vec2{1, 0} : Vec2{0, 1}) * Paper(0.35 * kLetters);
  sheet_.Text(text, Placed(placed_.placement, {at}).front() + to_baseline,
              {.size = kLetters, .upright = upright});
}

std::string Degrees(double radians) {
  return absl::StrFormat("%.4g°",
                         std::round(radians * 1800 / std::numbers::pi) / 10);
}

}  // namespace lintel::annotation
