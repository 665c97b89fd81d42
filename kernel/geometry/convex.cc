#include "kernel/geometry/convex.h"

#include <algorithm>

namespace lintel {
namespace {

Interval ExtentAlong(Vec2 axis, Vec2 origin, RingView ring) {
  Interval extent = {Box::kFar, -Box::kFar};
  for (const Vec2 point : ring) {
    const double along = Dot(axis, point - origin);
    extent = {std::min(extent.from, along), std::max(extent.to, along)};
  }
  return extent;
}

}  // namespace

// Uses Andrew's monotone chain: the lower chain from left to right, and then
// the upper one back.
Ring ConvexHull(Ring points) {
  std::ranges::sort(points, {}, [](Vec2 p) { return std::pair(p.x, p.y); });
  Ring hull;
  for (int chain = 0; chain < 2 && !points.empty(); ++chain) {
    const size_t start = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= start + 2 &&
             Cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <=
                 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

double Penetration(RingView a, RingView b) {
  if (a.size() < 3 || b.size() < 3) return 0;
  double least = Box::kFar;
  for (const RingView ring : {a, b}) {
    ForEachEdge(ring, [&](Vec2 from, Vec2 to) {
      const Vec2 axis = Left(Normalized(to - from));
      const Interval one = ExtentAlong(axis, from, a);
      const Interval other = ExtentAlong(axis, from, b);
      least = std::min({least, one.to - other.from, other.to - one.from});
    });
  }
  return least;
}

}  // namespace lintel
