#include "systems/wall/junction.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <tuple>

#include "absl/algorithm/container.h"
#include "systems/wall/fitting.h"

namespace lintel {

Junction::Junction(const WallEnd& own, double tolerance, WallSearch search) {
  const Meeting meeting = Meeting::At(own, tolerance, search);
  hub_ = meeting.hub;
  too_large_ = meeting.too_large;
  in_sliver_ = meeting.own_is_sliver;
  for (const WallEnd& end : meeting.ends) {
    AddArm({end.wall.value, end.wall.id, end.centre() - hub_, end.inward(),
            /*forward=*/end.is_start, /*passes_through=*/false});
    arms_.back().is_own = end == own;
  }
  for (const Related<WallAxis>& wall : meeting.passing) AddPassing(wall);
  SortArms();
}

// Sorts the arms by bearing. Arms that leave the same way are in order of id,
// whatever their rounding.
void Junction::SortArms() {
  const auto by_bearing = [](const WallArm& a, const WallArm& b) {
    return std::tie(a.bearing, a.id) < std::tie(b.bearing, b.id);
  };
  absl::c_sort(arms_, by_bearing);
  for (size_t i = 1; i < arms_.size(); ++i) {
    if (arms_[i].bearing - arms_[i - 1].bearing < WallArm::kParallel) {
      arms_[i].bearing = arms_[i - 1].bearing;
    }
  }
  absl::c_sort(arms_, by_bearing);
  while (!arms_[own_].is_own) ++own_;
}

void Junction::AddArm(WallArm arm) {
  // Arms that point along -X must not get bearings near both -pi and pi.
  const double angle = AngleOf(arm.direction);
  arm.bearing = angle < WallArm::kParallel - std::numbers::pi
                    ? angle + 2 * std::numbers::pi
                    : angle;
  plain_ &= arm.axis->plain();
  arms_.push_back(arm);
}

// Adds the two arms of a wall that passes through. A curved wall counts as the
// facet that is built there, so that a wall that ends on it meets its face and
// not the ideal arc.
void Junction::AddPassing(const Related<WallAxis>& wall) {
  const Centreline& line = wall->line;
  const int facets = line.curved() ? WallAxis::kFacets : 1;
  const double facet_length = line.length() / facets;
  const double facet = std::min<double>(
      std::floor(line.StationNear(line.ToChordFrame(hub_)) / facet_length +
                 1e-6),
      facets - 1);
  const Vec2 from = line.At(facet * facet_length).point;
  const Vec2 to = line.At((facet + 1) * facet_length).point;
  const Vec2 direction = Turned(Normalized(to - from), line.direction());
  const Vec2 on_line = line.start() - hub_ + Turned(from, line.direction());
  const Vec2 origin = Left(direction) * Cross(direction, on_line);
  for (const bool forward : {true, false}) {
    AddArm({wall.value, wall.id, origin, forward ? direction : -direction,
            forward, /*passes_through=*/true});
  }
}

EndCut Junction::Square() const {
  return {{0, -own().half()}, {0, own().half()}};
}

EndCut Junction::Mitred() const {
  if (!plain_) return MainMitre(arms_, own_).value_or(Square());
  // Returns the depth at which this wall's face on `side` crosses the face of
  // `next` that looks at it, if that is within the mitre limit.
  const auto corner = [this](const WallArm& next, double side) {
    std::optional<double> depth;
    const double sine = Cross(own().direction, next.direction);
    if (std::abs(sine) < WallArm::kParallel) return depth;
    const double y = side * own().half();
    depth = own().DepthOfCrossing(y, next, -side * next.half());
    const double limit =
        WallArm::kMitreLimit * std::max(own().half(), next.half());
    return Length(own().At(*depth, y)) <= limit ? depth : std::nullopt;
  };
  const auto right =
      corner(arms_[(own_ + arms_.size() - 1) % arms_.size()], -1);
  const auto left = corner(arms_[(own_ + 1) % arms_.size()], 1);
  if (!right && !left) return Square();
  const double half = own().half();
  if (arms_.size() == 2 && right && left) {
    return {{*right, -half}, {*left, half}};
  }
  Vec2 hub = Unturned(-own().origin, own().direction);
  if (std::abs(hub.y) > half / 2) hub = {};
  return Simplified(
      {{right.value_or(0), -half}, hub, {left.value_or(0), half}});
}

EndCut Junction::Trimmed() const {
  EndCut cut = plain_ || arms_.size() == 1 ? Mitred() : FittedCut(arms_, own_);
  for (const WallArm& through : arms_) {
    // Of a wall's two arms, use the one that has this wall to its left.
    const double sine = Cross(through.direction, own().direction);
    if (!through.passes_through || sine < WallArm::kParallel) continue;
    const double clear =
        Cross(through.direction, own().origin - through.origin);
    cut = Deepened(cut, (through.half() - clear) / sine,
                   -Dot(through.direction, own().direction) / sine);
  }
  return cut;
}

}  // namespace lintel
