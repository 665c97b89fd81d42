#include "systems/wall/space.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "kernel/geometry/convex.h"
#include "kernel/geometry/sketch.h"
#include "systems/wall/roofline.h"

namespace lintel {

namespace {

// Returns the wall's plan between two stations, which must be on one facet of a
// curved wall.
Ring StretchOf(const WallAxis& axis, RingView hull, Interval stations) {
  const double half = axis.half_thickness;
  Ring plan;
  for (const Vec2 point :
       Cropped(hull, {{stations.from, -1 - half}, {stations.to, 1 + half}})) {
    plan.push_back(axis.line.ToPlan(axis.line.At(point.x).Offset(point.y)));
  }
  return ConvexHull(std::move(plan));
}

// Returns the heights at which the wall is solid at a station.
std::vector<Interval> SolidAt(double station, double top,
                              absl::Span<const Box> openings) {
  std::vector<Interval> gaps = {{top, top}};
  for (const Box& hole : openings) {
    if (hole.min.x < station && station < hole.max.x) {
      gaps.push_back({hole.min.y, hole.max.y});
    }
  }
  std::ranges::sort(gaps, {}, &Interval::from);
  std::vector<Interval> solid;
  double from = 0;
  for (const Interval gap : gaps) {
    if (from < std::min(gap.from, top)) {
      solid.push_back({from, std::min(gap.from, top)});
    }
    from = std::max(from, gap.to);
  }
  return solid;
}

// Adds gaps that cut the wall down to its roofline in steps. Each step is as
// low as either face is within it, so that no block reaches into the roof.
void AddStepsUnder(const WallRoofline& roofline, const WallAxis& axis,
                   std::vector<Box>& gaps) {
  constexpr double kHighestStep = 0.1;
  constexpr int kMostSteps = 100;
  for (const double side : {-1, 1}) {
    const Ring line = TopLine(roofline.cells, axis, side * axis.half_thickness)
                          .Between({-1, axis.line.length() + 1});
    for (size_t i = 1; i < line.size(); ++i) {
      const double count = std::clamp<double>(
          std::ceil(std::abs(line[i].y - line[i - 1].y) / kHighestStep), 1,
          kMostSteps);
      for (int k = 0; k < count; ++k) {
        Box gap = Box::Around(Lerp(line[i - 1], line[i], k / count),
                              Lerp(line[i - 1], line[i], (k + 1) / count));
        gap.max.y = roofline.span.top + 1;
        gaps.push_back(gap);
      }
    }
  }
}

struct WallSpaceSystem {
  static constexpr std::string_view kName = "wall.space";
  using Query = List<v1::Wall, When<v1::ClashOptions>>;
  using Reads = List<Own<WallAxis>, Own<WallFootprint>, Own<WallSpan>,
                     OfChildren<Cutout>, Own<WallRoofline>>;
  using Writes = List<Occupancy>;

  static void BuildNode(NodeContext<WallSpaceSystem>& node) noexcept {
    // How far a clearance reaches out from each face, in metres, so that a
    // partition that stops at the face counts as blocking the opening.
    constexpr double kReach = 0.03;
    const WallRoofline* const roofline = node.Get<WallRoofline>();
    const WallSpan* const span = BuiltSpan(node.Get<WallSpan>(), roofline);
    if (span == nullptr) return;
    const WallAxis& axis = *node.Get<WallAxis>();
    Occupancy space = {.role = Occupancy::Role::kWall, .in_level_frame = true};
    std::vector<Box> gaps;
    for (const auto& [id, cutout] : node.GetChildren<Cutout>()) {
      gaps.push_back(BoundsOf(cutout->profile));
      space.clearances.push_back(
          {std::string(id), BlocksOfOpening(axis, *span, gaps.back(), kReach)});
    }
    for (const Box& notch : span->notches) {
      gaps.push_back(
          {{std::max(notch.min.x, -1.0), notch.min.y},
           {std::min(notch.max.x, axis.line.length() + 1), notch.max.y}});
    }
    if (roofline != nullptr) AddStepsUnder(*roofline, axis, gaps);
    space.blocks = BlocksOfWall(axis, *node.Get<WallFootprint>(), *span, gaps);
    node.Set(std::move(space));
  }
};

}  // namespace

std::vector<Block> BlocksOfWall(const WallAxis& axis,
                                const WallFootprint& footprint,
                                const WallSpan& span,
                                absl::Span<const Box> openings) {
  Ring straightened;
  for (const auto& corner : footprint.corners) {
    straightened.push_back(corner.straightened);
  }
  const Ring hull = ConvexHull(std::move(straightened));
  const Box reach = BoundsOf(hull);
  std::vector<double> stations = {reach.min.x, reach.max.x};
  for (const Box& hole : openings) {
    stations.insert(stations.end(), {hole.min.x, hole.max.x});
  }
  for (int i = 1; axis.line.curved() && i < WallAxis::kFacets; ++i) {
    stations.push_back(axis.line.length() * i / WallAxis::kFacets);
  }
  std::ranges::sort(stations);
  std::vector<Block> blocks;
  for (size_t i = 1; i < stations.size(); ++i) {
    const Ring plan = StretchOf(axis, hull, {stations[i - 1], stations[i]});
    if (stations[i - 1] == stations[i] || plan.size() < 3) continue;
    for (const Interval y :
         SolidAt((stations[i - 1] + stations[i]) / 2, span.top, openings)) {
      blocks.push_back({plan, {span.base + y.from, span.base + y.to}});
    }
  }
  return blocks;
}

std::vector<Block> BlocksOfOpening(const WallAxis& axis, const WallSpan& span,
                                   const Box& hole, double reach) {
  const Interval along = {std::max(hole.min.x, 0.0),
                          std::min(hole.max.x, axis.line.length())};
  const Ring whole = Rectangle(
      {hole.centre().x, 0}, {hole.size().x, 2 * (axis.half_thickness + reach)});
  const int count = axis.line.curved() ? 8 : 1;
  std::vector<Block> blocks;
  for (int i = 0; i < count && along.length() > 0; ++i) {
    const double step = along.length() / count;
    blocks.push_back(
        {StretchOf(axis, whole,
                   {along.from + i * step, along.from + (i + 1) * step}),
         {span.base + std::max(hole.min.y, 0.0),
          span.base + std::min(hole.max.y, span.top)}});
  }
  return blocks;
}

void AddWallSpace(Plugin& plugin) { plugin.AddSystem<WallSpaceSystem>(); }

}  // namespace lintel
