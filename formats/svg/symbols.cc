#include "formats/svg/symbols.h"

#include "kernel/geometry/outlines.h"
#include "kernel/geometry/sketch.h"
#include "systems/common/surface.h"
#include "systems/fence/route.h"
#include "systems/item/asset.h"
#include "systems/slab/components.h"
#include "systems/stair/layout.h"
#include "systems/transform/transform.h"

namespace lintel::svg {
namespace {

constexpr Pen kTread = {.fill = "#fff", .width = 0.15};

Ring Placed(const Matrix& placement, Ring ring) {
  for (Vec2& point : ring) point = InPlan(placement.Apply(AtHeight(point, 0)));
  return ring;
}

// A stair's treads from the bottom up, and the line that one walks.
struct Flight {
  std::vector<Ring> treads;
  Ring walk;
};

Flight FlightOf(const StairArc& arc) {
  Flight flight;
  for (int i = 0; i < arc.steps; ++i) {
    flight.treads.push_back(arc.Sector({arc.AngleAt(i), arc.AngleAt(i + 1)}));
    flight.walk.push_back(Bearing(arc.AngleAt(i + 0.5)) *
                          ((arc.inner + arc.outer) / 2));
  }
  return flight;
}

Flight FlightOf(const ModelNode& stair, const Survey& survey) {
  if (const std::optional<StairArc> arc = StairArc::Of(stair.look().stair())) {
    return FlightOf(*arc);
  }
  Flight flight;
  for (const auto& [node, pose] : survey.GetChildren<LocalTransform>(stair)) {
    if (!node->has_stair_segment()) continue;
    const v1::StairSegment& segment = node->stair_segment();
    const int count = segment.landing() ? 1 : segment.step_count();
    const double going = segment.length() / count;
    const Matrix frame = Matrix::Of(pose->value);
    for (int i = 0; i < count; ++i) {
      const Vec2 centre = {0, going * (i + 0.5)};
      flight.treads.push_back(
          Placed(frame, Rectangle(centre, {segment.width(), going})));
      flight.walk.push_back(Placed(frame, {centre}).front());
    }
  }
  return flight;
}

void DrawFlight(const PlacedNode& placed, const Survey& survey, bool upward,
                const Sheet& sheet) {
  const Flight flight = FlightOf(*placed.node, survey);
  sheet.Begin("stair", placed.id());
  for (const Ring& tread : flight.treads) {
    sheet.Polygon({Placed(placed.in_level, tread)}, kTread);
  }
  if (Ring walk = Placed(placed.in_level, flight.walk); walk.size() >= 3) {
    if (!upward) std::ranges::reverse(walk);
    const Vec2 barb =
        Normalized(walk[walk.size() - 2] - walk.back()) * sheet.Paper(2);
    sheet.Line(RingView(walk).subspan(1));
    sheet.Polygon({{walk.back(), walk.back() + barb + Left(barb) * 0.35,
                    walk.back() + barb - Left(barb) * 0.35}},
                  {.fill = "#222"});
    sheet.Text(upward ? "UP" : "DN", walk.front() + Vec2{0, sheet.Paper(0.8)},
               {.size = 2.2});
  }
  sheet.End();
}

}  // namespace

void DrawSlab(const PlacedNode& placed, const Survey& survey,
              const Sheet& sheet) {
  const SlabFloor* const floor = survey.Get<SlabFloor>(*placed.node);
  if (floor == nullptr) return;
  const Vec2 origin = NearbyOrigin(BoundsOf(floor->shape.outline));
  sheet.Begin("slab", placed.id());
  for (const Shape& piece :
       PiecesOf(Resolve(Translated(floor->shape, -origin), kSmallestFeature)
                    .value_or(Region()))) {
    sheet.Polygon(
        Translated(piece, origin),
        {placed.node->look().slab().recessed() ? "#dcebf3" : "#f6f4ef", "#999",
         0.12});
  }
  sheet.End();
}

// What hangs above the cut is left out, and a door or window is its wall's to
// draw.
void DrawItem(const PlacedNode& placed, const Survey&, const Sheet& sheet) {
  const v1::Item& item = placed.node->look().item();
  if (placed.in_level.origin.y > kCutHeight ||
      item.mount() == v1::Item::MOUNT_IN_WALL) {
    return;
  }
  sheet.Begin("item", placed.id());
  sheet.Polygon({Placed(placed.in_level,
                        Rectangle(InPlan(FootOf(item)), InPlan(SizeOf(item))))},
                {.stroke = "#888", .width = 0.12});
  sheet.End();
}

void DrawStair(const PlacedNode& placed, const Survey& survey,
               const Sheet& sheet) {
  DrawFlight(placed, survey, /*upward=*/true, sheet);
}

void DrawStairBelow(const PlacedNode& placed, const Survey& survey,
                    const Sheet& sheet) {
  DrawFlight(placed, survey, /*upward=*/false, sheet);
}

void DrawFence(const PlacedNode& placed, const Survey&, const Sheet& sheet) {
  const v1::Fence& fence = placed.node->look().fence();
  const Route route(fence);
  sheet.Begin("fence", placed.id());
  sheet.Polygon(
      {Placed(placed.in_level,
              Translated({route.Strip({0, route.length()}, fence.thickness())},
                         route.start())
                  .outline)},
      {"#fff", "#555", 0.15});
  sheet.End();
}

void DrawColumn(const PlacedNode& placed, const Survey&, const Sheet& sheet) {
  using v1::Column;
  const Column& column = placed.node->look().column();
  Ring section =
      Ellipse({column.radius(), column.radius()},
              column.section() == Column::SECTION_OCTAGONAL ? 8 : 24);
  if (column.section() == Column::SECTION_SQUARE) {
    section = Rectangle({}, {column.width(), column.width()});
  }
  if (column.section() == Column::SECTION_RECTANGULAR) {
    section = Rectangle({}, {column.width(), column.depth()});
  }
  for (Vec2& point : section) {
    point =
        point * ((column.shaft_foot_scale() + column.shaft_top_scale()) / 2);
  }
  sheet.Begin("column", placed.id());
  sheet.Polygon({Placed(placed.in_level, std::move(section))},
                {.fill = "#222"});
  sheet.End();
}

}  // namespace lintel::svg
