#include "kernel/geometry/slices.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "absl/algorithm/container.h"

namespace lintel {

// One edge meeting one station.
struct Slices::Crossing {
  double y;
  uint32_t station;
  uint32_t edge;
  // Its place in `crossing_knots_`.
  uint32_t index;
  // True if the edge continues on that side of the station.
  bool left;
  bool right;
};

Slices::Slices(const Region& region, absl::Span<const double> stations)
    : region_(region), first_knot_(stations.size() + 1) {
  std::vector<Crossing> crossings = FindCrossings(stations);
  absl::c_sort(crossings, [](const Crossing& a, const Crossing& b) {
    return std::tie(a.station, a.y, a.index) <
           std::tie(b.station, b.y, b.index);
  });
  MergeIntoKnots(crossings);
}

std::vector<Slices::Crossing> Slices::FindCrossings(
    absl::Span<const double> stations) {
  const auto station_of = [&](Vec2 point) -> uint32_t {
    return absl::c_lower_bound(stations, point.x) - stations.begin();
  };
  std::vector<Crossing> crossings;
  crossings.reserve(2 * (region_.edges.size() + stations.size()));
  edges_.reserve(region_.edges.size());
  for (uint32_t edge = 0; edge < region_.edges.size(); ++edge) {
    Vec2 a = region_.points[region_.edges[edge].from];
    Vec2 b = region_.points[region_.edges[edge].to];
    if (a.x > b.x) std::swap(a, b);
    const Reach reach = {station_of(a), station_of(b)};
    edges_.push_back({reach, static_cast<uint32_t>(crossings.size())});
    const auto add = [&](uint32_t station, double y) {
      crossings.push_back({y, station, edge,
                           static_cast<uint32_t>(crossings.size()),
                           station != reach.first, station != reach.last});
    };
    add(reach.first, a.y);
    for (uint32_t station = reach.first + 1; station < reach.last; ++station) {
      add(station,
          a.y + (b.y - a.y) * ((stations[station] - a.x) / (b.x - a.x)));
    }
    add(reach.last, b.y);
  }
  return crossings;
}

// Each station is crossed an even number of times on either side, so the
// inside is tracked by parity, straight on from one station to the next.
void Slices::MergeIntoKnots(const std::vector<Crossing>& crossings) {
  crossing_knots_.resize(crossings.size());
  knots_.reserve(crossings.size());
  bool left = false;
  bool right = false;
  for (const Crossing& crossing : crossings) {
    if (knots_.empty() || knots_.back().station != crossing.station ||
        knots_.back().y != crossing.y) {
      knots_.push_back({crossing.y, crossing.station, crossing.edge});
      ++first_knot_[crossing.station + 1];
    }
    knots_.back().left = left ^= crossing.left;
    knots_.back().right = right ^= crossing.right;
    crossing_knots_[crossing.index] = knots_.size() - 1;
  }
  std::partial_sum(first_knot_.begin(), first_knot_.end(), first_knot_.begin());
}

void Slices::Clip(Reach between, std::vector<Edge>& boundary) const {
  boundary.clear();
  for (uint32_t edge = 0; edge < edges_.size(); ++edge) {
    const auto [reach, offset] = edges_[edge];
    if (reach.last <= between.first || reach.first >= between.last) continue;
    if (reach.first == reach.last) {
      boundary.push_back(
          {crossing_knots_[offset], crossing_knots_[offset + 1]});
      continue;
    }
    const uint32_t a = KnotOn(edge, std::max(reach.first, between.first));
    const uint32_t b = KnotOn(edge, std::min(reach.last, between.last));
    boundary.push_back(RunsRight(edge) ? Edge{a, b} : Edge{b, a});
  }
  for (uint32_t knot = FirstKnot(between.first);
       knot < FirstKnot(between.first + 1); ++knot) {
    if (knots_[knot].right) boundary.push_back({knot + 1, knot});
  }
  for (uint32_t knot = FirstKnot(between.last);
       knot < FirstKnot(between.last + 1); ++knot) {
    if (knots_[knot].left) boundary.push_back({knot, knot + 1});
  }
}

}  // namespace lintel
