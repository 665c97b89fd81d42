#include "systems/clash/body.h"

#include <algorithm>

#include "kernel/geometry/convex.h"
#include "kernel/geometry/sketch.h"
#include "systems/door/swing.h"
#include "systems/item/asset.h"

namespace lintel {
namespace {

// The prism round a prism that may be tilted.
Block Placed(const Block& own, const Matrix& placement) {
  Block placed = {.y = {Box::kFar, -Box::kFar}};
  for (const Vec2 corner : own.plan) {
    for (const double y : {own.y.from, own.y.to}) {
      const Vec3 point = placement.Apply(AtHeight(corner, y));
      placed.plan.push_back(InPlan(point));
      placed.y = {std::min(placed.y.from, point.y),
                  std::max(placed.y.to, point.y)};
    }
  }
  placed.plan = ConvexHull(std::move(placed.plan));
  return placed;
}

// The wall's plan between two stations that no facet's edge lies between.
Ring StretchOf(const WallAxis& axis, RingView hull, Interval stations) {
  const double half = axis.half_thickness;
  Ring plan;
  for (const Vec2 point :
       Cropped(hull, {{stations.from, -2 * half}, {stations.to, 2 * half}})) {
    plan.push_back(axis.line.ToPlan(axis.line.At(point.x).Offset(point.y)));
  }
  return ConvexHull(std::move(plan));
}

// What the openings at a station leave of the wall's height.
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

}  // namespace

Box Body::Bounds() const {
  Box bounds;
  for (const Block& block : blocks) {
    for (const Vec2 corner : block.plan) bounds.Add(corner);
  }
  return bounds;
}

Box Bodies::Bounds() const {
  Box bounds;
  for (const Body& body : list) {
    if (const Box own = body.Bounds(); !own.empty()) {
      bounds.Add(own.min);
      bounds.Add(own.max);
    }
  }
  return bounds;
}

std::vector<Block> BlocksOfWall(const WallAxis& axis,
                                const WallFootprint& footprint,
                                const WallSpan& span, double base,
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
      blocks.push_back({plan, {base + y.from, base + y.to}});
    }
  }
  return blocks;
}

std::vector<Block> BlocksOfItem(const v1::Item& item, const Matrix& placement) {
  constexpr double kFlat = 0.07;
  const Vec3 size = SizeOf(item);
  if (size.y < kFlat && item.mount() == v1::Item::MOUNT_UNSPECIFIED) return {};
  return {Placed({Rectangle(InPlan(FootOf(item)), InPlan(size)), {0, size.y}},
                 placement)};
}

std::vector<Block> BlocksOfSwing(const v1::Door& door,
                                 const Matrix& placement) {
  std::vector<Block> blocks;
  for (const Swing& swing : SwingsOf(door)) {
    blocks.push_back(
        Placed({swing.Sector(),
                {-door.height() / 2, door.height() / 2 - door.frame_width()}},
               placement));
  }
  return blocks;
}

bool Collide(const Body& a, const Body& b, double tolerance) {
  for (const Block& one : a.blocks) {
    for (const Block& other : b.blocks) {
      if (std::min(one.y.to - other.y.from, other.y.to - one.y.from) >
              tolerance &&
          Penetration(one.plan, other.plan) > tolerance) {
        return true;
      }
    }
  }
  return false;
}

bool Cross(const WallAxis& a, const WallAxis& b, double tolerance) {
  const auto comes_out = [&](const WallAxis& wall, Vec2 point,
                             const WallAxis& other, double sine) {
    return std::min(Distance(point, wall.line.start()),
                    Distance(point, wall.line.end())) *
               sine >
           other.half_thickness + tolerance;
  };
  bool cross = false;
  a.ForEachPiece(WallAxis::kFacets, 0, [&](Vec2 p, Vec2 q, Interval) {
    b.ForEachPiece(WallAxis::kFacets, 0, [&](Vec2 r, Vec2 s, Interval) {
      constexpr double kSlack = 1e-9;
      const double turn = Cross(q - p, s - r);
      if (turn == 0) return;
      const double t = Cross(r - p, s - r) / turn;
      const double u = Cross(r - p, q - p) / turn;
      if (std::min({t, u, 1 - t, 1 - u}) < -kSlack) return;
      const double sine = std::abs(turn) / (Distance(p, q) * Distance(r, s));
      cross |= comes_out(a, Lerp(p, q, t), b, sine) &&
               comes_out(b, Lerp(p, q, t), a, sine);
    });
  });
  return cross;
}

}  // namespace lintel
