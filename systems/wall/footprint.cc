#include "systems/wall/footprint.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/algorithm/container.h"
#include "kernel/geometry/region.h"

namespace lintel {
namespace {

using Face = WallFootprint::Face;

// Rounds to about a nanometre, so that noise in the last bits of a mitre does
// not make an unchanged wall look new.
Vec2 Tidy(Vec2 p) {
  return Vec2{std::rint(p.x * 0x1p30), std::rint(p.y * 0x1p30)} * 0x1p-30;
}

// One end of the wall, with its points ordered from back to front.
struct End {
  EndCut straightened;
  EndCut plan;
};

class Cutter {
 public:
  Cutter(const WallAxis& axis, const EndCut& start, const EndCut& end)
      : line_(axis.line),
        half_(axis.half_thickness),
        narrowest_(8 * FeatureSizeAt(line_.length())),
        start_(Lay(start, 0, 1)),
        end_(Lay(end, line_.length(), -1)) {}

  bool keeps_centreline() const { return LengthAt(0) > narrowest_; }

  WallFootprint Cut() const {
    const std::optional<double> back_tip = FindTip(-1);
    const std::optional<double> front_tip = FindTip(1);
    const Interval inner = {back_tip.value_or(-half_) + kSmallestFeature,
                            front_tip.value_or(half_) - kSmallestFeature};
    WallFootprint footprint;
    footprint.corners.reserve(6);
    AddSide(Face::kBack, back_tip, footprint);
    for (size_t i = 0; i < end_.plan.size(); ++i) {
      AddIfWithin(end_, i, inner, footprint);
    }
    AddSide(Face::kFront, front_tip, footprint);
    for (size_t i = start_.plan.size(); i-- > 0;) {
      AddIfWithin(start_, i, inner, footprint);
    }
    return footprint;
  }

 private:
  // Converts a station and an offset to the wall's plan. The inner face of a
  // wall too thick for its curve stops just short of the centre.
  Vec2 PlanOf(Vec2 straightened) const {
    double to_left = straightened.y;
    if (line_.curved() && to_left / line_.radius() > 0.99) {
      to_left = 0.99 * line_.radius();
    }
    return line_.At(straightened.x).Offset(to_left);
  }

  // Places an end cut at `station`. The cut is made along the end's tangent, so
  // that its corners meet the neighbours' exactly.
  End Lay(const EndCut& cut, double station, double inward) const {
    const Centreline::Sample tip = line_.At(station);
    End end;
    for (const Vec2 point : cut) {
      Vec2 straightened = Vec2{station, 0} + point * inward;
      Vec2 plan = PlanOf(straightened);
      if (line_.curved() && point.x > 0) {
        plan = tip.point + Turned(point * inward, tip.tangent);
        straightened.x = line_.StationNear(plan);
      }
      end.straightened.push_back({Tidy(straightened).x, straightened.y});
      end.plan.push_back(Tidy(plan));
    }
    if (inward < 0) {
      absl::c_reverse(end.straightened);
      absl::c_reverse(end.plan);
    }
    return end;
  }

  double LengthAt(double y) const {
    return DepthAt(end_.straightened, y) - DepthAt(start_.straightened, y);
  }

  // Returns the y, on one side of the centreline, at which the two end cuts
  // first meet, or nothing if they do not.
  std::optional<double> FindTip(double side) const {
    absl::InlinedVector<double, 8> bends;
    for (const End* end : {&start_, &end_}) {
      for (const Vec2 point : end->straightened) {
        if (point.y * side > 0) bends.push_back(point.y * side);
      }
    }
    absl::c_sort(bends);
    double before = 0;
    for (const double bend : bends) {
      const double spare = LengthAt(bend * side) - narrowest_;
      if (spare < 0 && keeps_centreline()) {
        const double had = LengthAt(before * side) - narrowest_;
        return side * std::lerp(before, bend, had / (had - spare));
      }
      before = bend;
    }
    return std::nullopt;
  }

  void Add(Vec2 straightened, Face face, WallFootprint& footprint) const {
    footprint.corners.push_back(
        {straightened, Tidy(PlanOf(straightened)), face});
  }

  static void AddIfWithin(const End& end, size_t index, Interval span,
                          WallFootprint& footprint) {
    const Vec2 point = end.straightened[index];
    if (point.y > span.from && point.y < span.to) {
      footprint.corners.push_back({point, end.plan[index], Face::kEnd});
    }
  }

  // Adds the corners of the back or the front face, or only its tip if the end
  // cuts meet. The back runs from the start to the end, and the front returns.
  void AddSide(Face face, std::optional<double> tip,
               WallFootprint& footprint) const {
    if (tip) {
      const double station =
          DepthAt(start_.straightened, *tip) + narrowest_ / 2;
      return Add({station, *tip}, Face::kEnd, footprint);
    }
    const bool back = face == Face::kBack;
    const auto corner_of = [back](const End& end, Face next) {
      const size_t i = back ? 0 : end.plan.size() - 1;
      return WallFootprint::Corner{end.straightened[i], end.plan[i], next};
    };
    const auto first = corner_of(back ? start_ : end_, face);
    const auto last = corner_of(back ? end_ : start_, Face::kEnd);
    const auto [low, high] =
        std::minmax(first.straightened.x, last.straightened.x);
    const double facet = line_.length() / WallAxis::kFacets;
    footprint.corners.push_back(first);
    for (int i = 1; line_.curved() && i < WallAxis::kFacets; ++i) {
      const double station = facet * (back ? i : WallAxis::kFacets - i);
      if (station > low + facet / 8 && station < high - facet / 8) {
        Add({station, first.straightened.y}, face, footprint);
      }
    }
    footprint.corners.push_back(last);
  }

  const Centreline& line_;
  const double half_;
  // A face shorter than this is replaced by a point.
  const double narrowest_;
  const End start_;
  const End end_;
};

// True if the wall stays near its end's tangent for as deep as the cut goes.
bool FitsCurve(const EndCut& cut, const WallAxis& axis) {
  if (!axis.line.curved()) return true;
  const double radius =
      std::max(std::abs(axis.line.radius()) - axis.half_thickness, 0.0);
  const double limit = std::min({std::sqrt(axis.half_thickness * radius),
                                 radius / 2, axis.line.length() / 3});
  return absl::c_all_of(cut, [&](Vec2 point) { return point.x <= limit; });
}

EndCut CutOf(const Junction& junction, const WallAxis& axis, bool trim) {
  EndCut cut = trim ? junction.Trimmed() : junction.Mitred();
  if (FitsCurve(cut, axis)) return cut;
  return trim ? CutOf(junction, axis, false) : junction.Square();
}

// True if the footprint is a simple, counter-clockwise ring. It may not be,
// because a straight cut can run out through a face that curves.
bool IsSimple(const WallFootprint& footprint) {
  Ring plan;
  for (const auto& corner : footprint.corners) plan.push_back(corner.plan);
  return !EdgesCross(plan) && SignedArea(plan) > 0;
}

}  // namespace

WallFootprint CutFootprint(const WallAxis& axis, const Junction& start,
                           const Junction& end) {
  for (const bool trim : {true, false}) {
    const Cutter cutter(axis, CutOf(start, axis, trim), CutOf(end, axis, trim));
    if (!cutter.keeps_centreline()) continue;
    WallFootprint footprint = cutter.Cut();
    if (!axis.line.curved() || IsSimple(footprint)) return footprint;
  }
  return Cutter(axis, start.Square(), end.Square()).Cut();
}

}  // namespace lintel
