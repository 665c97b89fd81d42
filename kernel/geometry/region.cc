#include "kernel/geometry/region.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernel/geometry/arrangement.h"
#include "kernel/geometry/work.h"

namespace lintel {
namespace {

using Segment = Arrangement::Segment;

// True if `other` passes to the right of where `segment` starts. Both must be
// cut by the sweep line there.
bool IsBelow(const Segment& other, const Segment& segment, RingView points) {
  const Vec2 origin = points[other.low];
  const Vec2 probe =
      points[other.low == segment.low ? segment.high : segment.low];
  return Cross(points[other.high] - origin, probe - origin) > 0;
}

// Returns the segments that have the inside on exactly one side. Sweeping by x
// and then y treats a vertical segment as one that leans a little to the right.
template <typename IsInside>
std::vector<Edge> BoundaryOf(const Arrangement& arrangement,
                             IsInside is_inside) {
  const std::vector<Segment>& segments = arrangement.segments();
  std::vector<Edge> boundary;
  boundary.reserve(segments.size());
  std::vector<const Segment*> active;
  size_t next = 0;
  for (const Segment& segment : segments) {
    while (next < segments.size() && segments[next].low == segment.low) {
      active.push_back(&segments[next++]);
    }
    std::erase_if(active,
                  [&](const Segment* old) { return old->high <= segment.low; });
    if (active.size() > 32 && Work::Halted()) return {};
    Winding right;
    for (const Segment* other : active) {
      if (IsBelow(*other, segment, arrangement.points())) {
        right = right + other->step;
      }
    }
    const bool inside_left = is_inside(right + segment.step);
    if (inside_left == is_inside(right)) continue;
    boundary.push_back(inside_left ? Edge{segment.low, segment.high}
                                   : Edge{segment.high, segment.low});
  }
  return boundary;
}

// Keeps only the points that `edges` use.
Region Compact(RingView points, std::vector<Edge> edges) {
  constexpr uint32_t kUnused = UINT32_MAX;
  std::vector<uint32_t> index(points.size(), kUnused);
  Region region;
  region.points.reserve(edges.size());
  for (Edge& edge : edges) {
    for (uint32_t* end : {&edge.from, &edge.to}) {
      if (index[*end] == kUnused) {
        index[*end] = region.points.size();
        region.points.push_back(points[*end]);
      }
      *end = index[*end];
    }
  }
  region.edges = std::move(edges);
  return region;
}

std::optional<Region> OutlineLessHoles(Arrangement& arrangement) {
  if (!arrangement.Settle()) return std::nullopt;
  return Compact(arrangement.points(),
                 BoundaryOf(arrangement, [](Winding winding) {
                   return winding.outline != 0 && winding.holes == 0;
                 }));
}

void AddEdges(const Region& region, Winding step, Arrangement& arrangement) {
  for (const auto [from, to] : region.edges) {
    arrangement.AddEdge(region.points[from], region.points[to], step);
  }
}

// Adds a hole so that it winds once or not at all round every point; holes can
// then never cancel each other.
bool AddHole(const Ring& hole, double feature_size, Arrangement& arrangement) {
  if (IsConvex(hole)) {
    arrangement.AddRing(hole, {.holes = SignedArea(hole) > 0 ? 1 : -1});
    return true;
  }
  const std::optional<Region> region = Resolve({hole}, feature_size);
  if (!region) return false;
  AddEdges(*region, {.holes = 1}, arrangement);
  return true;
}

}  // namespace

double FeatureSizeAt(double coordinate) {
  return std::max(kSmallestFeature, std::abs(coordinate) * 0x1p-22);
}

double FeatureSizeIn(const Box& bounds) {
  return FeatureSizeAt(std::max(
      {-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y, 0.0}));
}

double Region::Area() const {
  double twice = 0;
  for (const Edge& edge : edges) {
    twice += Cross(points[edge.from] - points[0], points[edge.to] - points[0]);
  }
  return twice / 2;
}

std::optional<Region> Resolve(const Shape& shape, double feature_size) {
  Arrangement arrangement(feature_size);
  arrangement.AddRing(shape.outline, {.outline = 1});
  const Box bounds = BoundsOf(shape.outline);
  for (const Ring& hole : shape.holes) {
    if (!bounds.Touches(BoundsOf(hole))) continue;
    if (!AddHole(hole, feature_size, arrangement)) return std::nullopt;
  }
  return OutlineLessHoles(arrangement);
}

std::optional<Region> ResolvePositive(absl::Span<const Ring> rings,
                                      double feature_size) {
  Arrangement arrangement(feature_size);
  for (const Ring& ring : rings) arrangement.AddRing(ring, {.outline = 1});
  if (!arrangement.Settle()) return std::nullopt;
  return Compact(arrangement.points(),
                 BoundaryOf(arrangement, [](Winding winding) {
                   return winding.outline > 0;
                 }));
}

std::optional<Region> Subtract(const Region& kept, const Region& removed,
                               double feature_size) {
  Arrangement arrangement(feature_size);
  AddEdges(kept, {.outline = 1}, arrangement);
  AddEdges(removed, {.holes = 1}, arrangement);
  return OutlineLessHoles(arrangement);
}

}  // namespace lintel
