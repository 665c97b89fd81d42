#include "systems/wall/layer_plans.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernel/geometry/region.h"

namespace lintel {
namespace {

using Corner = WallFootprint::Corner;
using Chain = std::vector<Corner>;

// Cuts a footprint along the line that is `y` in front of the centreline.
class LayerCutter {
 public:
  LayerCutter(const WallFootprint& whole, double y, bool curved)
      : corners_(whole.corners), y_(y), curved_(curved) {}

  // Adds what is in front of the line if `side` is 1, or behind it if -1.
  void AddPieces(double side, LayerPlan& plan) const {
    std::vector<Chain> chains = ChainsOn(side);
    // Along the line, the nth end of a chain leads to the nth beginning.
    absl::InlinedVector<size_t, 4> ends(chains.size());
    std::iota(ends.begin(), ends.end(), 0);
    absl::InlinedVector<size_t, 4> beginnings = ends;
    absl::InlinedVector<size_t, 4> next = ends;
    std::ranges::sort(
        ends, {}, [&](size_t i) { return chains[i].back().straightened.x; });
    std::ranges::sort(beginnings, {}, [&](size_t i) {
      return chains[i].front().straightened.x;
    });
    for (size_t i = 0; i < ends.size(); ++i) {
      next[ends[i]] = beginnings[i];
      RunOnTo(chains[beginnings[i]].front(), chains[ends[i]]);
    }
    for (size_t first = 0; first < chains.size(); ++first) {
      Chain ring = std::exchange(chains[first], {});
      for (size_t i = next[first]; !chains[i].empty(); i = next[i]) {
        ring.insert(ring.end(), chains[i].begin(), chains[i].end());
        chains[i].clear();
      }
      if (ring.size() >= 3) plan.push_back({std::move(ring)});
    }
  }

 private:
  const Corner& At(size_t i) const { return corners_[i % corners_.size()]; }

  // Returns the stretches of the ring that lie on one side. Each begins and
  // ends on the line, unless it is the whole ring, whose first corner then
  // comes twice.
  std::vector<Chain> ChainsOn(double side) const {
    const auto is_in = [&](const Corner& corner) {
      return side * (corner.straightened.y - y_) > kSmallestFeature;
    };
    const size_t first =
        std::ranges::find_if_not(corners_, is_in) - corners_.begin();
    std::vector<Chain> chains;
    if (first == corners_.size()) {
      chains.emplace_back(corners_).push_back(corners_.front());
      return chains;
    }
    for (size_t i = first; i < first + corners_.size(); ++i) {
      const Corner& from = At(i);
      const Corner& to = At(i + 1);
      if (is_in(from)) {
        chains.back().push_back(from);
        if (is_in(to)) continue;
        chains.back().push_back(OnLine(from, to, WallFootprint::Face::kInner));
      } else if (is_in(to)) {
        chains.emplace_back().reserve(corners_.size() + 2);
        chains.back().push_back(OnLine(from, to, from.face));
      }
    }
    return chains;
  }

  // Returns the point at which an edge reaches the line.
  Corner OnLine(const Corner& from, const Corner& to,
                WallFootprint::Face face) const {
    for (const Corner* end : {&from, &to}) {
      if (std::abs(end->straightened.y - y_) <= kSmallestFeature) {
        return {end->straightened, end->plan, face};
      }
    }
    const Vec2 edge = to.straightened - from.straightened;
    const double t = (y_ - from.straightened.y) / edge.y;
    return {{from.straightened.x + edge.x * t, y_},
            from.plan + (to.plan - from.plan) * t,
            face};
  }

  // Leads a chain along the line, to just before `target`. In a curved wall the
  // line bends at each station where the footprint does.
  void RunOnTo(const Corner& target, Chain& chain) const {
    constexpr double kShortest = 1e-4;
    const double from = chain.back().straightened.x;
    const double to = target.straightened.x;
    if (chain.back().straightened == target.straightened) {
      return chain.pop_back();
    }
    if (!curved_) return;
    std::vector<double> stations;
    for (const Corner& corner : corners_) {
      const double x = corner.straightened.x;
      if (x > std::min(from, to) + kShortest &&
          x < std::max(from, to) - kShortest) {
        stations.push_back(x);
      }
    }
    std::ranges::sort(stations);
    const auto [last, end] = std::ranges::unique(
        stations, [](double a, double b) { return b - a < kShortest; });
    stations.erase(last, end);
    if (from > to) std::ranges::reverse(stations);
    for (const double x : stations) {
      chain.push_back({{x, y_}, PlanAt(x), WallFootprint::Face::kInner});
    }
  }

  // Returns the line's place in plan at a station, in proportion between the
  // edges on either side. So even a thin layer never crosses a face.
  Vec2 PlanAt(double station) const {
    Corner behind = {{station, -Box::kFar}};
    Corner ahead = {{station, Box::kFar}};
    for (size_t i = 0; i < corners_.size(); ++i) {
      const Vec2 from = At(i).straightened;
      const Vec2 to = At(i + 1).straightened;
      if (from.x == to.x || (station - from.x) * (station - to.x) > 0) continue;
      const double t = (station - from.x) / (to.x - from.x);
      const double y = std::lerp(from.y, to.y, t);
      Corner& nearest = y < y_ ? behind : ahead;
      if (std::abs(y - y_) < std::abs(nearest.straightened.y - y_)) {
        nearest = {{station, y}, Lerp(At(i).plan, At(i + 1).plan, t)};
      }
    }
    const double back = y_ - behind.straightened.y;
    const double front = ahead.straightened.y - y_;
    if (back <= kSmallestFeature) return behind.plan;
    if (front <= kSmallestFeature) return ahead.plan;
    return Lerp(behind.plan, ahead.plan, back / (back + front));
  }

  const std::vector<Corner>& corners_;
  const double y_;
  const bool curved_;
};

}  // namespace

std::vector<LayerPlan> SplitIntoLayers(const WallFootprint& whole,
                                       const WallAxis& axis) {
  std::vector<LayerPlan> plans(axis.layers.size());
  plans.front() = {whole};
  double y = -axis.half_thickness;
  for (size_t i = 0; i + 1 < plans.size(); ++i) {
    y += axis.layers[i].thickness;
    for (const WallFootprint& rest : std::exchange(plans[i], {})) {
      const LayerCutter cutter(rest, y, axis.line.curved());
      cutter.AddPieces(-1, plans[i]);
      cutter.AddPieces(1, plans[i + 1]);
    }
  }
  return plans;
}

}  // namespace lintel
