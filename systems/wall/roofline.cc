#include "systems/wall/roofline.h"

#include <algorithm>
#include <cmath>

namespace lintel {
namespace {

// Points of a line that are nearer than this, in metres, are one.
constexpr double kSamePoint = 3e-4;

// Returns the fractions of the way from `a` to `b` between which `convex` lies.
// A segment along an edge of the ring counts as within it.
Interval FractionsWithin(RingView convex, Vec2 a, Vec2 b) {
  Interval within = {0, 1};
  ForEachEdge(convex, [&](Vec2 from, Vec2 to) {
    if (Distance(from, to) < 1e-9) return;
    const Vec2 along = Normalized(to - from);
    const double start = Cross(along, a - from);
    const double end = Cross(along, b - from);
    if (std::min(start, end) >= -kSamePoint) return;
    if (std::max(start, end) <= 0) {
      within.to = -1;
    } else if (start < end) {
      within.from = std::max(within.from, start / (start - end));
    } else {
      within.to = std::min(within.to, start / (start - end));
    }
  });
  return within;
}

double HeightBetween(Vec2 from, Vec2 to, double station) {
  return std::lerp(from.y, to.y, (station - from.x) / (to.x - from.x));
}

// Appends `point`, in place of the last point if that is then in line.
void ExtendLine(Vec2 point, Ring& line) {
  const size_t count = line.size();
  if (count > 0 && Distance(line.back(), point) < kSamePoint) return;
  if (count > 1 &&
      DistanceToSegment(line.back(), line[count - 2], point) < 1e-5) {
    line.pop_back();
  }
  line.push_back(point);
}

}  // namespace

std::vector<TopRun> RunsOver(absl::Span<const SurfaceCell> cells,
                             const WallAxis& axis, double to_left,
                             Interval stations) {
  std::vector<double> breaks = {stations.from};
  for (int i = 0; axis.line.curved() && i <= WallAxis::kFacets; ++i) {
    const double station = axis.line.length() * i / WallAxis::kFacets;
    if (station > stations.from && station < stations.to) {
      breaks.push_back(station);
    }
  }
  breaks.push_back(stations.to);
  std::vector<TopRun> all;
  for (size_t i = 1; i < breaks.size(); ++i) {
    const Vec2 a = axis.line.At(breaks[i - 1]).Offset(to_left);
    const Vec2 b = axis.line.At(breaks[i]).Offset(to_left);
    for (const SurfaceCell& cell : cells) {
      const Interval within = FractionsWithin(cell.ring, a, b);
      const auto at = [&](double t) {
        return Vec2{std::lerp(breaks[i - 1], breaks[i], t),
                    cell.plane.At(Lerp(a, b, t))};
      };
      if (within.length() > 0) all.push_back({at(within.from), at(within.to)});
    }
  }
  std::ranges::stable_sort(all, {},
                           [](const TopRun& run) { return run.from.x; });
  std::vector<TopRun> runs;
  for (auto [from, to] : all) {
    const double start =
        runs.empty() ? from.x : std::max(from.x, runs.back().to.x);
    if (to.x - start < 1e-6) continue;
    runs.push_back({{start, HeightBetween(from, to, start)}, to});
  }
  return runs;
}

TopLine::TopLine(absl::Span<const SurfaceCell> cells, const WallAxis& axis,
                 double to_left) {
  for (const auto& [from, to] :
       RunsOver(cells, axis, to_left, {-1, axis.line.length() + 1})) {
    ExtendLine(from, points_);
    ExtendLine(to, points_);
  }
  if (points_.empty()) points_.push_back({});
}

double TopLine::HeightAt(double station) const {
  const auto next = std::ranges::upper_bound(points_, station, {}, &Vec2::x);
  if (next == points_.begin()) return points_.front().y;
  if (next == points_.end()) return points_.back().y;
  return HeightBetween(*(next - 1), *next, station);
}

Ring TopLine::Between(Interval stations, double limit) const {
  // The ends are taken from just within, in case there is a step at one.
  constexpr double kWithin = 1e-5;
  Ring whole = {{stations.from, HeightAt(stations.from + kWithin)}};
  for (const Vec2 point : points_) {
    if (point.x > stations.from + kWithin && point.x < stations.to - kWithin) {
      whole.push_back(point);
    }
  }
  whole.push_back({stations.to, HeightAt(stations.to - kWithin)});
  Ring line;
  for (Vec2 from = whole.front(); const Vec2 to : whole) {
    if ((from.y < limit) != (to.y < limit)) {
      const double t = (limit - from.y) / (to.y - from.y);
      ExtendLine({std::lerp(from.x, to.x, t), limit}, line);
    }
    ExtendLine({to.x, std::min(to.y, limit)}, line);
    from = to;
  }
  return line;
}

Matrix ToWallFrame(const WallAxis& axis, double base) {
  const Vec2 along = axis.line.direction();
  return {{AtHeight(Unturned({1, 0}, along), 0), Vec3{0, 1, 0},
           AtHeight(Unturned({0, 1}, along), 0)},
          AtHeight(axis.line.ToChordFrame({}), -base)};
}

std::optional<SurfaceCell> CellOf(const std::array<Vec3, 3>& corners,
                                  const Vec3& normal) {
  if (std::abs(normal.y) <= 1e-3 * Length(normal)) return std::nullopt;
  Ring ring = {InPlan(corners[0]), InPlan(corners[1]), InPlan(corners[2])};
  if (SignedArea(ring) < 0) std::ranges::reverse(ring);
  if (SignedArea(ring) < 1e-10) return std::nullopt;
  const Vec2 slope = InPlan(normal) / -normal.y;
  return SurfaceCell{std::move(ring),
                     {slope, corners[0].y - Dot(slope, InPlan(corners[0]))}};
}

}  // namespace lintel
