#include "analysis/drawing/ground.h"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/drawing/projection.h"
#include "kernel/geometry/work.h"

namespace lintel::drawing {
namespace {

// Returns the points of the terrain's top in the plane z = 0, from left to
// right.
Ring ProfileOfTerrain(const Source& source, const Matrix& to_view) {
  Ring points;
  for (const PlacedPart& part : source.parts) {
    if (!IsTerrain(part.node())) continue;
    for (const CutLine& line :
         CutLinesOf(part.mesh(), to_view * part.placement)) {
      if (line.normal.y > 0.1) {
        points.insert(points.end(), {line.from, line.to});
      }
    }
  }
  std::ranges::sort(points, {},
                    [](Vec2 point) { return std::pair(point.x, point.y); });
  return points;
}

// The profile runs on level beyond its ends.
double HeightAt(RingView profile, double x) {
  const auto next = std::ranges::upper_bound(profile, x, {}, &Vec2::x);
  if (next == profile.begin()) return next->y;
  const Vec2 last = next[-1];
  if (next == profile.end()) return last.y;
  return std::lerp(last.y, next->y, (x - last.x) / (next->x - last.x));
}

}  // namespace

Ground::Ground(const Source& source, const Matrix& to_view, double depth,
               Interval reach, absl::Span<const Box> pits) {
  Ring profile =
      ProfileOfTerrain(source, Matrix{.origin = {0, 0, -depth}} * to_view);
  if (profile.empty()) {
    profile = {{reach.from, to_view.Apply({0, source.ground, 0}).y}};
  }
  std::set<double> stations = {reach.from, reach.to};
  const auto add = [&](double x) {
    stations.insert(std::clamp(x, reach.from, reach.to));
  };
  for (const Vec2 point : profile) add(point.x);
  std::vector<Box> dug;
  for (const Box& pit : pits) {
    if (pit.min.y >= HeightAt(profile, pit.centre().x)) continue;
    dug.push_back(pit);
    add(pit.min.x);
    add(pit.max.x);
  }
  for (auto to = std::next(stations.begin()); to != stations.end(); ++to) {
    const double from = *std::prev(to);
    if (*to - from < 1e-3 || Work::Halted()) continue;
    double floor = Box::kFar;
    for (const Box& pit : dug) {
      if (pit.min.x < *to && pit.max.x > from) {
        floor = std::min(floor, pit.min.y);
      }
    }
    for (const double x : {from, *to}) {
      const Vec2 point = {x, std::min(floor, HeightAt(profile, x))};
      if (line_.empty() || point != line_.back()) line_.push_back(point);
    }
  }
}

std::vector<std::array<Vec3, 3>> Ground::Masks(double depth,
                                               double bottom) const {
  std::vector<std::array<Vec3, 3>> masks;
  for (size_t i = 1; i < line_.size(); ++i) {
    const Vec3 left = {line_[i - 1].x, line_[i - 1].y, depth};
    const Vec3 right = {line_[i].x, line_[i].y, depth};
    if (right.x <= left.x) continue;
    const double low = std::min({bottom, left.y, right.y}) - 1;
    masks.push_back(
        {left, Vec3{left.x, low, depth}, Vec3{right.x, low, depth}});
    masks.push_back({left, Vec3{right.x, low, depth}, right});
  }
  return masks;
}

void Ground::Draw(Drawing& drawing) const {
  if (line_.empty()) return;
  Ring line = line_;
  std::ranges::transform(line, line.begin(), OnSheet);
  const double bottom = BoundsOf(line).max.y + drawing.Paper(3);
  Ring earth = line;
  earth.insert(earth.end(),
               {{line.back().x, bottom}, {line.front().x, bottom}});
  drawing.Add("ground").marks = {
      Path::Of({std::move(earth)},
               {.fill = "#f1ede4", .stroke = "none", .hatch = {45, 1.6}}),
      Path::Line(std::move(line), {.width = 0.5})};
}

}  // namespace lintel::drawing
