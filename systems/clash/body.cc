#include "systems/clash/body.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/sketch.h"
#include "systems/door/swing.h"
#include "systems/item/asset.h"

namespace lintel {
namespace {

// The wall's plan between two stations that no facet's edge lies between.
Ring StretchOf(const WallAxis& axis, RingView hull, Interval stations) {
  const double half = axis.half_thickness;
  Ring plan;
  for (const Vec2 point :
       Cropped(hull, {{stations.from, -1 - half}, {stations.to, 1 + half}})) {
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

void Body::Measure() {
  for (const auto& [plan, y] : blocks) {
    const Box box = BoundsOf(plan);
    if (!box.empty()) {
      bounds.Add(Box3{AtHeight(box.min, y.from), AtHeight(box.max, y.to)});
    }
  }
  for (const RoofFacet& facet : facets) {
    for (const Vec3& corner : facet.corners) bounds.Add(corner);
  }
}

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

Box Bodies::Bounds() const {
  Box3 bounds;
  for (const Body& body : list) bounds.Add(body.bounds);
  return bounds.plan();
}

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

std::vector<Block> BlocksOfOpening(const WallAxis& axis, const WallSpan& span,
                                   const Box& hole) {
  // A partition that stops at the face then reaches into it.
  constexpr double kReach = 0.03;
  const Interval along = {std::max(hole.min.x, 0.0),
                          std::min(hole.max.x, axis.line.length())};
  const Ring whole =
      Rectangle({hole.centre().x, 0},
                {hole.size().x, 2 * (axis.half_thickness + kReach)});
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

std::vector<Block> BlocksOfSlab(const Shape& shape, Interval y) {
  std::vector<Block> blocks;
  for (Ring& piece : ConvexPieces(shape)) {
    blocks.push_back({std::move(piece), y});
  }
  return blocks;
}

Body::Use UseOf(const v1::Node& item) {
  if (item.item().mount() == v1::Item::MOUNT_IN_CEILING) {
    return Body::Use::kRecessed;
  }
  const v1::Asset& asset = item.item().asset();
  std::string text;
  char before = ' ';
  for (const char letter : absl::StrCat(item.name(), " ", asset.id(), " ",
                                        asset.category(), " ", item.id())) {
    if (absl::ascii_islower(before) && absl::ascii_isupper(letter)) text += ' ';
    text += absl::ascii_tolower(letter);
    before = letter;
  }
  // A "desk chair" is a seat.
  Body::Use use = Body::Use::kOther;
  for (const std::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(" -_./0123456789"))) {
    if (word == "chair" || word == "stool" || word == "bench") {
      return Body::Use::kSeat;
    }
    if (word == "table" || word == "desk") use = Body::Use::kTable;
  }
  return use;
}

}  // namespace lintel
