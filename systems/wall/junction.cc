#include "systems/wall/junction.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <tuple>

#include "absl/algorithm/container.h"
#include "kernel/geometry/region.h"

namespace lintel {
namespace {

// A mitre longer than this many half thicknesses would be a spike.
constexpr double kMitreLimit = 10;
// The sine of an angle under which two walls are parallel.
constexpr double kParallel = 1e-6;

// Drops points that are on the line between their neighbours, or too near one.
EndCut Simplified(const EndCut& cut) {
  EndCut kept = {cut.front()};
  for (size_t i = 1; i + 1 < cut.size(); ++i) {
    if (DistanceToSegment(cut[i], kept.back(), cut[i + 1]) > kSmallestFeature &&
        std::min(cut[i].y - kept.back().y, cut.back().y - cut[i].y) >
            kSmallestFeature) {
      kept.push_back(cut[i]);
    }
  }
  kept.push_back(cut.back());
  return kept;
}

// Returns, at each y, the deeper of `cut` and the line x = depth + slope * y.
EndCut Deepened(const EndCut& cut, double depth, double slope) {
  const auto excess = [&](Vec2 p) { return p.x - (depth + slope * p.y); };
  EndCut deeper;
  for (size_t i = 0; i < cut.size(); ++i) {
    const double here = excess(cut[i]);
    const double before = i > 0 ? excess(cut[i - 1]) : 0;
    if (before * here < 0) {
      deeper.push_back(Lerp(cut[i - 1], cut[i], before / (before - here)));
    }
    deeper.push_back({cut[i].x - std::min(here, 0.0), cut[i].y});
  }
  return Simplified(deeper);
}

}  // namespace

Junction::Junction(const WallEnd& own, double tolerance, WallSearch search) {
  const Meeting meeting = Meeting::At(own, tolerance, search);
  hub_ = meeting.hub;
  too_large_ = meeting.too_large;
  in_sliver_ = meeting.own_is_sliver;
  for (const WallEnd& end : meeting.ends) {
    AddArm(end.wall, end.point() - hub_, end.inward(), false);
    arms_.back().is_own = end == own;
  }
  for (const Related<WallAxis>& wall : meeting.passing) AddPassing(wall);
  SortArms();
}

// Sorts the arms by bearing. Arms that leave the same way are in order of id,
// whatever their rounding.
void Junction::SortArms() {
  const auto by_bearing = [](const Arm& a, const Arm& b) {
    return std::tie(a.bearing, a.id) < std::tie(b.bearing, b.id);
  };
  absl::c_sort(arms_, by_bearing);
  for (size_t i = 1; i < arms_.size(); ++i) {
    if (arms_[i].bearing - arms_[i - 1].bearing < kParallel) {
      arms_[i].bearing = arms_[i - 1].bearing;
    }
  }
  absl::c_sort(arms_, by_bearing);
  while (!arms_[own_].is_own) ++own_;
}

void Junction::AddArm(const Related<WallAxis>& wall, Vec2 origin,
                      Vec2 direction, bool passes_through) {
  // Arms that point along -X must not get bearings near both -pi and pi.
  const double angle = AngleOf(direction);
  const double bearing = angle < kParallel - std::numbers::pi
                             ? angle + 2 * std::numbers::pi
                             : angle;
  arms_.push_back({origin, direction, wall->half_thickness, passes_through,
                   bearing, wall.id});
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
  AddArm(wall, origin, direction, true);
  AddArm(wall, origin, -direction, true);
}

EndCut Junction::Square() const {
  return {{0, -own().half_thickness}, {0, own().half_thickness}};
}

EndCut Junction::Mitred() const {
  // Returns the depth at which this wall's face on `side` crosses the face of
  // `next` that looks at it, if that is within the mitre limit.
  const auto corner = [this](const Arm& next, double side) {
    std::optional<double> depth;
    const double sine = Cross(own().direction, next.direction);
    if (std::abs(sine) < kParallel) return depth;
    const Vec2 face =
        own().origin + Left(own().direction) * (side * own().half_thickness);
    const Vec2 next_face =
        next.origin - Left(next.direction) * (side * next.half_thickness);
    depth = Cross(next_face - face, next.direction) / sine;
    const double limit =
        kMitreLimit * std::max(own().half_thickness, next.half_thickness);
    return Length(face + own().direction * *depth) <= limit ? depth
                                                            : std::nullopt;
  };
  const auto right =
      corner(arms_[(own_ + arms_.size() - 1) % arms_.size()], -1);
  const auto left = corner(arms_[(own_ + 1) % arms_.size()], 1);
  if (!right && !left) return Square();
  const double half = own().half_thickness;
  if (arms_.size() == 2 && right && left) {
    return {{*right, -half}, {*left, half}};
  }
  Vec2 hub = Unturned(-own().origin, own().direction);
  if (std::abs(hub.y) > half / 2) hub = {};
  return Simplified(
      {{right.value_or(0), -half}, hub, {left.value_or(0), half}});
}

EndCut Junction::Trimmed() const {
  EndCut cut = Mitred();
  for (const Arm& through : arms_) {
    // Of a wall's two arms, use the one that has this wall to its left.
    const double sine = Cross(through.direction, own().direction);
    if (!through.passes_through || sine < kParallel) continue;
    const double clear =
        Cross(through.direction, own().origin - through.origin);
    cut = Deepened(cut, (through.half_thickness - clear) / sine,
                   -Dot(through.direction, own().direction) / sine);
  }
  return cut;
}

double DepthAt(const EndCut& cut, double y) {
  size_t i = 1;
  while (i + 1 < cut.size() && cut[i].y <= y) ++i;
  if (y == cut[i].y) return cut[i].x;
  return Lerp(cut[i - 1], cut[i],
              (y - cut[i - 1].y) / (cut[i].y - cut[i - 1].y))
      .x;
}

}  // namespace lintel
