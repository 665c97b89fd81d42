#include "formats/ifc/kinds/figures.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/outlines.h"

namespace lintel::ifc {
namespace {

struct Totals {
  double volume = 0;
  double area = 0;
  // The centroid, times the volume.
  Vec3 moment;
  Box3 bounds;
};

// Adds the prism between a triangle and the plane y = 0. The prisms of a closed
// surface add up to its solid, and upright faces add nothing, so a solid that
// is cut across X needs no caps.
void AddPrism(const std::array<Vec3, 3>& corners, Totals& totals) {
  const auto& [a, b, c] = corners;
  const Vec3 area = AreaOf(corners);
  const Vec3 sum = a + b + c;
  const Vec3 mean_times_y =
      (sum * sum.y + a * a.y + b * b.y + c * c.y) * (1.0 / 12);
  totals.volume += area.y * sum.y / 3;
  totals.area += Length(area);
  totals.moment = totals.moment + Scaled(mean_times_y, {1, 0.5, 1}) * area.y;
  for (const Vec3& corner : corners) totals.bounds.Add(corner);
}

Totals TotalsOf(const Faceted& surface, const Vec3& origin, Interval along) {
  Totals totals;
  for (const Triangle& triangle : surface.triangles) {
    const auto corners = surface.CornersOf(triangle);
    const auto [least, most] =
        std::minmax({corners[0].x, corners[1].x, corners[2].x});
    if (least >= along.from && most <= along.to) {
      AddPrism({corners[0] - origin, corners[1] - origin, corners[2] - origin},
               totals);
    } else if (most > along.from && least < along.to) {
      const std::vector<Vec3> kept = WherePositive(
          WherePositive(corners,
                        [&](const Vec3& p) { return p.x - along.from; }),
          [&](const Vec3& p) { return along.to - p.x; });
      for (size_t i = 2; i < kept.size(); ++i) {
        AddPrism({kept[0] - origin, kept[i - 1] - origin, kept[i] - origin},
                 totals);
      }
    }
  }
  return totals;
}

bool AreNear(const Vec3& a, const Vec3& b, double slack) {
  return std::abs(a.x - b.x) <= slack && std::abs(a.y - b.y) <= slack &&
         std::abs(a.z - b.z) <= slack;
}

}  // namespace

double VolumeOf(const Faceted& solid) {
  return TotalsOf(solid, solid.Bounds().centre(), {-Box::kFar, Box::kFar})
      .volume;
}

bool AreAlike(const Faceted& a, const Faceted& b, double tolerance,
              double slack, Interval along) {
  constexpr double kLeastVolume = 1e-7;
  const Vec3 origin = a.Bounds().centre();
  const Totals first = TotalsOf(a, origin, along);
  const Totals second = TotalsOf(b, origin, along);
  if (first.bounds.empty() ||
      !AreNear(first.bounds.min, second.bounds.min, slack) ||
      !AreNear(first.bounds.max, second.bounds.max, slack)) {
    return false;
  }
  const double volume = std::abs(first.volume);
  if (volume < kLeastVolume) {
    return std::abs(first.area - second.area) <= tolerance * first.area;
  }
  return std::abs(first.volume - second.volume) <= tolerance * volume &&
         AreNear(first.moment, second.moment, slack * volume);
}

std::vector<Shape> PlanOf(
    const Faceted& surface,
    absl::FunctionRef<bool(const std::array<Vec3, 3>&)> wanted) {
  // The edges that two triangles share cancel, which leaves the boundary.
  std::map<std::pair<uint32_t, uint32_t>, int> uses;
  for (const Triangle& triangle : surface.triangles) {
    if (!wanted(surface.CornersOf(triangle))) continue;
    for (int k = 0; k < 3; ++k) {
      const uint32_t from = triangle[k];
      const uint32_t to = triangle[(k + 1) % 3];
      uses[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  if (uses.empty()) return {};
  const Vec2 first = InPlan(surface.points[uses.begin()->first.first]);
  const Vec2 origin = {std::round(first.x), std::round(first.y)};
  Region loops;
  absl::flat_hash_map<uint32_t, uint32_t> places;
  const auto place_of = [&](uint32_t point) {
    const auto [entry, added] = places.try_emplace(point, places.size());
    if (added) loops.points.push_back(InPlan(surface.points[point]) - origin);
    return entry->second;
  };
  // A face that looks up runs clockwise in plan.
  for (const auto& [ends, count] : uses) {
    for (int i = 0; i < std::abs(count); ++i) {
      const Edge edge = {place_of(ends.first), place_of(ends.second)};
      loops.edges.push_back(count < 0 ? edge : Edge{edge.to, edge.from});
    }
  }
  std::vector<Shape> pieces =
      PiecesOf(Subtract(loops, {}, kSmallestFeature).value_or(Region()));
  for (Shape& piece : pieces) piece = Translated(std::move(piece), origin);
  return pieces;
}

}  // namespace lintel::ifc
