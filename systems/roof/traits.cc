#include "systems/common/traits.h"

#include <utility>

#include "systems/common/occupancy.h"
#include "systems/roof/insert.h"
#include "systems/roof/labels.h"
#include "systems/roof/own_walls.h"
#include "systems/roof/roof.h"
#include "systems/roof/skin.h"
#include "systems/roof/solid.h"

namespace lintel {

namespace {

struct RoofSpaceSystem {
  static constexpr std::string_view kName = "roof.space";
  using Query = List<v1::Roof, When<v1::ClashOptions>>;
  using Reads = List<Own<RoofSolid>>;
  using Writes = List<Occupancy>;

  static void BuildNode(NodeContext<RoofSpaceSystem>& node) noexcept {
    const RoofSolid* const roof = node.Get<RoofSolid>();
    if (roof == nullptr) return;
    Occupancy space = {.role = Occupancy::Role::kRoof};
    roof->ForEachTriangle({}, [&](const auto& corners, std::string_view slot) {
      // Inserts take their space by themselves.
      if (slot == kInsertSlot) return;
      space.facets.push_back({corners, IsShingles(slot)});
    });
    node.Set(std::move(space));
  }
};

}  // namespace

Takeoff MeasureSlopes(const NodeView& roof) {
  Takeoff takeoff;
  const RoofSurface* const surface = roof.Get<RoofSurface>();
  if (surface == nullptr) return takeoff;
  for (const RoofSlope& slope : surface->skin->slopes) {
    takeoff.net_area += slope.area;
  }
  for (const auto& [kind, from, to] : surface->skin->lines) {
    takeoff.lines.push_back({NameOf(kind), to - from});
  }
  return takeoff;
}

void DescribeRoofs(Plugin& plugin) {
  plugin.Describe<v1::Roof>({.ifc_class = "IfcRoof",
                             .slots_are_faces = true,
                             .measure = MeasureSlopes,
                             .divide = DivideRoof,
                             .draw_walls = DrawRoofWalls});
  plugin.AddSystem<RoofSpaceSystem>();
}

}  // namespace lintel
