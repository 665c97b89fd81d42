#include "systems/room/strokes.h"

#include <algorithm>

#include "kernel/geometry/convex.h"

namespace lintel {
namespace {

// Returns the centreline as a polyline with the wall's exact ends, which
// rounding might miss on a curve.
Ring PointsOf(const WallAxis& axis) {
  Ring points;
  axis.ForEachPiece(WallAxis::kFacets, 0,
                    [&](Vec2 from, Vec2, Interval) { points.push_back(from); });
  points.front() = axis.line.start();
  points.push_back(axis.line.end());
  return points;
}

// Moves the first point of a centreline to where its first piece, or that
// piece's extension, enters the wall's footprint.
void StartAtFootprint(RingView footprint, Ring& points) {
  const Vec2 origin = points.front();
  const Vec2 along = Normalized(points[1] - origin);
  double depth = Box::kFar;
  ForEachEdge(footprint, [&](Vec2 from, Vec2 to) {
    const Vec2 a = Unturned(from - origin, along);
    const Vec2 b = Unturned(to - origin, along);
    if ((a.y < 0) == (b.y < 0)) return;
    depth = std::min(depth, Lerp(a, b, a.y / (a.y - b.y)).x);
  });
  if (depth == Box::kFar) return;
  while (points.size() > 2 && Dot(points[1] - origin, along) < depth + 1e-3) {
    points.erase(points.begin());
  }
  points.front() = origin + along * depth;
}

// Returns the wall's centreline. Where walls meet at a face, their centrelines
// fall short of each other or run past, so such a one is fitted to the wall.
Ring LineOf(const RoomWall& wall) {
  Ring points = PointsOf(*wall.axis);
  for (int end = 0; end < 2 && wall.axis->reference != 0; ++end) {
    StartAtFootprint(wall.footprint, points);
    std::ranges::reverse(points);
  }
  return points;
}

// Joins `end` to the nearest point of `line`, if that is within `reach`. There
// may be no pair of doubles exactly on a slanted line, so a bridge to the
// middle of one is two strokes, to just short of it and just past it.
void Bridge(Vec2 end, RingView line, double reach,
            std::vector<Stroke>& strokes) {
  constexpr double kNudge = 1e-6;
  size_t nearest = 0;
  const auto distance_to = [&](size_t i) {
    return DistanceToSegment(end, line[i], line[i + 1]);
  };
  for (size_t i = 1; i + 1 < line.size(); ++i) {
    if (distance_to(i) < distance_to(nearest)) nearest = i;
  }
  if (distance_to(nearest) > reach) return;
  const Vec2 from = line[nearest];
  const Vec2 to = line[nearest + 1];
  const Vec2 direction = Normalized(to - from);
  const double along = Dot(end - from, direction);
  if (along < 10 * kNudge) return strokes.push_back({end, from, kBridge});
  if (along > Distance(from, to) - 10 * kNudge) {
    return strokes.push_back({end, to, kBridge});
  }
  for (const double past : {-kNudge, kNudge}) {
    strokes.push_back({end, from + Turned({along, past}, direction), kBridge});
  }
}

// Returns how long a bridge from `wall`, which has the authored end `given`, to
// the centreline of `other` may be.
double ReachOfBridge(const WallAxis& wall, Vec2 given, const WallAxis& other,
                     double tolerance) {
  const bool by_face = wall.reference != 0 || other.reference != 0;
  const double reach = other.half_thickness + tolerance;
  return by_face && other.line.DistanceTo(given) <= reach ? Box::kFar : reach;
}

// Returns a convex ring that reaches at least `distance` beyond `convex`.
Ring Inflated(RingView convex, double distance) {
  Ring points;
  for (const Vec2 corner : convex) {
    std::ranges::copy(Rectangle(corner, {2 * distance, 2 * distance}),
                      std::back_inserter(points));
  }
  return ConvexHull(std::move(points));
}

Vec2 MeanOf(RingView points) {
  Vec2 sum;
  for (const Vec2 point : points) sum = sum + (point - points.front());
  return points.front() + sum / static_cast<double>(points.size());
}

// Returns a point at which `other` is within `convex`, if it has one. A stroke
// that goes by way of it stays within the two, and so cuts no corner off a
// room.
std::optional<Vec2> ContactOf(RingView convex, RingView other) {
  Ring common(other.begin(), other.end());
  ForEachEdge(convex, [&](Vec2 from, Vec2 to) {
    common = WherePositive(common,
                           [&](Vec2 p) { return Cross(to - from, p - from); });
  });
  return common.empty() ? std::nullopt : std::optional(MeanOf(common));
}

}  // namespace

std::vector<Stroke> StrokesOf(const FloorPlan& plan, const BoxIndex& wall_index,
                              const BoxIndex& column_index) {
  const auto& [walls, columns, zones, tolerance] = plan;
  std::vector<Ring> lines;
  lines.reserve(walls.size());
  for (const RoomWall& wall : walls) lines.push_back(LineOf(wall));
  std::vector<Stroke> strokes;
  for (uint32_t i = 0; i < walls.size(); ++i) {
    for (size_t k = 1; k < lines[i].size(); ++k) {
      strokes.push_back({lines[i][k - 1], lines[i][k], i});
    }
    for (const bool is_start : {true, false}) {
      const Vec2 end = is_start ? lines[i].front() : lines[i].back();
      const Vec2 given = walls[i].axis->ReferenceEnd(is_start);
      for (const uint32_t other :
           wall_index.Find(Box::Around(end, given).Grown(tolerance))) {
        if (other == i) continue;
        Bridge(
            end, lines[other],
            ReachOfBridge(*walls[i].axis, given, *walls[other].axis, tolerance),
            strokes);
      }
    }
  }
  for (uint32_t i = 0; i < columns.size(); ++i) {
    const Ring reach = Inflated(columns[i], 2 * tolerance);
    const Vec2 centre = MeanOf(columns[i]);
    for (const uint32_t wall : wall_index.Find(BoundsOf(reach))) {
      if (const auto contact = ContactOf(reach, walls[wall].footprint)) {
        strokes.push_back({centre, *contact, kBridge});
        Bridge(*contact, lines[wall], Box::kFar, strokes);
      }
    }
    for (const uint32_t other : column_index.Find(BoundsOf(reach))) {
      if (other >= i) continue;
      if (const auto contact = ContactOf(reach, columns[other])) {
        strokes.push_back({centre, *contact, kBridge});
        strokes.push_back({*contact, MeanOf(columns[other]), kBridge});
      }
    }
  }
  return strokes;
}

}  // namespace lintel
