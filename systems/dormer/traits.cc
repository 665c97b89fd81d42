#include "systems/common/traits.h"

#include <utility>
#include <vector>

#include "systems/common/display.h"
#include "systems/common/occupancy.h"
#include "systems/dormer/dormer.h"
#include "systems/dormer/shape.h"
#include "systems/opening/dormer_mount.h"
#include "systems/roof/roof.h"
#include "systems/roof/skin.h"
#include "systems/roof/solid.h"

namespace lintel {
namespace {

Takeoff MeasureDormer(const NodeView& dormer) {
  Takeoff takeoff = MeasureSlopes(dormer);
  takeoff.length = dormer.Get<v1::Dormer>()->width();
  return takeoff;
}

std::vector<Void> VoidsOfDormer(const NodeView& node) {
  const v1::Dormer& dormer = *node.Get<v1::Dormer>();
  std::vector<Void> voids;
  for (const NodeView& child : node.ChildrenWith<RoofCutout>()) {
    const auto& [face, profile] = *child.Get<RoofCutout>();
    const Frame wall = WallOfDormer(dormer, face);
    voids.push_back({child.authored().id(),
                     IsDoor(child.authored()),
                     {wall.position, wall.rotation},
                     profile,
                     dormer.wall_thickness()});
  }
  return voids;
}

// The symbol is the dormer's own slopes and its front wall. They are dashed,
// because they are overhead.
void DrawDormer(const NodeInPlan& placed, const PlanSheet& sheet) {
  constexpr Pen kPen = {.dashed = true};
  const RoofSurface* const surface = placed.view.Get<RoofSurface>();
  if (surface == nullptr) return;
  sheet.Begin("dormer", placed.id);
  for (const RoofSlope& slope : surface->skin->slopes) {
    Ring outline = slope.shape.outline;
    for (Vec2& point : outline) {
      point = InPlan(
          placed.placement.Apply(slope.frame.Apply({point.x, point.y, 0})));
    }
    sheet.Polygon({std::move(outline)}, kPen);
  }
  const DormerShape& shape = *placed.view.Get<DormerShape>();
  sheet.Polygon(
      {Placed(placed.placement,
              Rectangle({}, {shape.walls.size().x, shape.wall_thickness}))},
      kPen);
  sheet.End();
}

struct DormerSpaceSystem {
  static constexpr std::string_view kName = "dormer.space";
  using Query = List<v1::Dormer, When<v1::ClashOptions>>;
  using Reads = List<Own<Parts>>;
  using Writes = List<Occupancy>;

  static void BuildNode(NodeContext<DormerSpaceSystem>& node) noexcept {
    const Parts* const parts = node.Get<Parts>();
    if (parts == nullptr) return;
    Occupancy space = {.role = Occupancy::Role::kRoof};
    RoofSolid{parts->list.front().mesh}.ForEachTriangle(
        {}, [&](const auto& corners, std::string_view slot) {
          space.facets.push_back({corners, slot == kDormerTopSlot});
        });
    node.Set(std::move(space));
  }
};

}  // namespace

void DescribeDormers(Plugin& plugin) {
  plugin.Describe<v1::Dormer>({.ifc_class = "IfcRoof",
                               .slots_are_faces = true,
                               .measure = MeasureDormer,
                               .voids = VoidsOfDormer,
                               .layer = Traits::Layer::kColumns,
                               .draw = DrawDormer});
  plugin.AddSystem<DormerSpaceSystem>();
}

}  // namespace lintel
