#include "kernel/geometry/centreline.h"

#include <algorithm>
#include <cmath>

namespace lintel {

Centreline::Centreline(Vec2 start, Vec2 end, double bulge)
    : start_(start),
      end_(end),
      direction_(Normalized(end - start)),
      chord_(Distance(start, end)),
      length_(chord_) {
  if (bulge == 0 || chord_ == 0) return;
  half_turn_ = 2 * std::atan(std::clamp(2 * bulge / chord_, -1.0, 1.0));
  if (curved()) length_ = chord_ * half_turn_ / std::sin(half_turn_);
}

Centreline::Sample Centreline::At(double station) const {
  if (!curved()) return {{station, 0}, {1, 0}};
  const double on_arc = std::clamp(station, 0.0, length_);
  const double heading = half_turn_ * (2 * on_arc / length_ - 1);
  const Vec2 tangent = {std::cos(heading), std::sin(heading)};
  if (station <= 0) return {tangent * station, tangent};
  if (station >= length_) {
    return {Vec2{chord_, 0} + tangent * (station - length_), tangent};
  }
  return {{chord_ / 2 + radius() * tangent.y,
           radius() * (std::cos(half_turn_) - tangent.x)},
          tangent};
}

double Centreline::StationNear(Vec2 local) const {
  if (!curved()) return std::clamp(local.x, 0.0, length_);
  const Vec2 centre = {chord_ / 2, radius() * std::cos(half_turn_)};
  const double heading = AngleOf(Left((local - centre) / radius()));
  return std::clamp((heading / half_turn_ + 1) / 2, 0.0, 1.0) * length_;
}

Box Centreline::Bounds() const {
  Box bounds = Box::Around(start_, end_);
  if (curved()) {
    const double apex = At(length_ / 2).point.y;
    bounds.Add(ToPlan({0, apex}));
    bounds.Add(ToPlan({chord_, apex}));
  }
  return bounds;
}

}  // namespace lintel
