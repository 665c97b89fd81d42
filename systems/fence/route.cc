#include "systems/fence/route.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "kernel/geometry/sketch.h"
#include "systems/common/convert.h"

namespace lintel {
namespace {

constexpr int kPiecesPerSpan = 32;

// Returns the Bézier handle of a knot. By default it is parallel to the line
// between the knot's neighbours.
Vec2 HandleOf(const v1::Fence& fence, int knot) {
  if (fence.path(knot).has_handle()) return ToVec2(fence.path(knot).handle());
  const Vec2 here = ToVec2(fence.path(knot).point());
  const bool first = knot == 0;
  const bool last = knot + 1 == fence.path_size();
  const Vec2 before = first ? here : ToVec2(fence.path(knot - 1).point());
  const Vec2 after = last ? here : ToVec2(fence.path(knot + 1).point());
  const double shorter = std::min(first ? Box::kFar : Distance(before, here),
                                  last ? Box::kFar : Distance(here, after));
  return Normalized(after - before) * (shorter / 3);
}

Vec2 Bezier(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double t) {
  const Vec2 middle = Lerp(b, c, t);
  return Lerp(Lerp(Lerp(a, b, t), middle, t), Lerp(middle, Lerp(c, d, t), t),
              t);
}

}  // namespace

Route::Route(const v1::Fence& fence) {
  if (fence.path_size() < 2) {
    const Centreline line =
        ToCentreline(fence.start(), fence.end(), fence.bulge());
    const int pieces = line.curved() ? kPiecesPerSpan : 1;
    start_ = line.start();
    for (int i = 1; i <= pieces; ++i) {
      Append(
          Turned(line.At(line.length() * i / pieces).point, line.direction()));
    }
    return;
  }
  start_ = ToVec2(fence.path(0).point());
  for (int knot = 1; knot < fence.path_size(); ++knot) {
    const Vec2 from = ToVec2(fence.path(knot - 1).point()) - start_;
    const Vec2 to = ToVec2(fence.path(knot).point()) - start_;
    for (int i = 1; i <= kPiecesPerSpan; ++i) {
      Append(Bezier(from, from + HandleOf(fence, knot - 1),
                    to - HandleOf(fence, knot), to, 1.0 * i / kPiecesPerSpan));
    }
  }
}

void Route::Append(Vec2 point) {
  const double step = Distance(points_.back(), point);
  if (step < 0.001) return;
  distances_.push_back(length() + step);
  points_.push_back(point);
}

Frame Route::At(double distance) const {
  const size_t i = std::clamp<size_t>(
      absl::c_upper_bound(distances_, distance) - distances_.begin(), 1,
      points_.size() - 1);
  const Vec2 direction = Normalized(points_[i] - points_[i - 1]);
  return {
      AtHeight(points_[i - 1] + direction * (distance - distances_[i - 1]), 0),
      Quaternion::Toward(direction)};
}

Ring Route::Strip(Interval stretch, double width) const {
  if (stretch.length() <= 0 || width <= 0) return {};
  Ring line = {InPlan(At(stretch.from).position)};
  for (auto next = absl::c_upper_bound(distances_, stretch.from + 0.001);
       next != distances_.end() && *next < stretch.to - 0.001; ++next) {
    line.push_back(points_[next - distances_.begin()]);
  }
  line.push_back(InPlan(At(stretch.to).position));
  return Ribbon(line, width);
}

}  // namespace lintel
