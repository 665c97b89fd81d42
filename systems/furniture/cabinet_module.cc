#include <algorithm>
#include <string>
#include <utility>

#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/lengths.h"
#include "systems/common/occupancy.h"
#include "systems/common/symbols.h"
#include "systems/furniture/carcass.h"
#include "systems/furniture/kinds.h"
#include "systems/slab/support.h"
#include "systems/transform/ancestors.h"

namespace lintel {
namespace {

using cabinet::Carcass;
using cabinet::Compartment;

Ring FootprintOf(const v1::CabinetModule& module) {
  return Rectangle({}, {module.width(), module.depth()});
}

struct ModulePlaceSystem {
  static constexpr std::string_view kName = "module.place";
  using Query = List<v1::CabinetModule>;
  using Reads = List<Own<v1::CabinetModule>, Own<v1::Transform>,
                     OfParent<Storey>, OfParent<Ground>, Nearby<SlabFloor>>;
  using Writes = List<Placement, Occupancy>;

  static void BuildNode(NodeContext<ModulePlaceSystem>& node) noexcept {
    const v1::CabinetModule& module = *node.Get<v1::CabinetModule>();
    node.Set(StandingOnFloor(node, {module.width(), module.depth()},
                             module.support()));
    node.Set(Occupancy{{{FootprintOf(module), {0, Carcass(module).y.to}}}});
    CheckUnits(node, "cabinet_module.width", module.width(), 0.6, 20);
  }
};

struct ModuleMeshSystem {
  static constexpr std::string_view kName = "module.mesh";
  using Query = List<v1::CabinetModule>;
  using Reads = List<Own<v1::CabinetModule>, Named<v1::Node>, Named<Placement>>;
  using Writes = List<Parts>;
  using Node = NodeContext<ModuleMeshSystem>;

  // Returns the height of the top of the module's level, in its own frame. It
  // is 0 for a module with no hood, whose mesh does not depend on it.
  static double CeilingOver(Node& node, const v1::CabinetModule& module) {
    if (std::ranges::none_of(module.stack(), cabinet::IsHood,
                             &Compartment::type)) {
      return 0;
    }
    const auto [level, matrix] = FindAncestor(
        node, [](const v1::Node& each) { return each.has_level(); });
    return (level != nullptr ? level->level() : v1::Level()).height() -
           matrix.origin.y;
  }

  static void BuildNode(Node& node) noexcept {
    const v1::CabinetModule& module = *node.Get<v1::CabinetModule>();
    if (module.width() < 1e-3) return SetMesh(node, {});
    const double ceiling = CeilingOver(node, module);
    v1::CabinetModule shut = module;
    shut.clear_open();
    shut.clear_support();
    Assembly parts(node.meshes(),
                   Recipe(kName, ceiling) + shut.SerializeAsString());
    const Carcass carcass(module);
    const absl::Span<const cabinet::Bay> bays(
        carcass.bays.data(), module.filler() ? 0 : carcass.bays.size());
    parts.Add("carcass", cabinet::kCarcass, {}, [&](const Sketch& sketch) {
      if (bays.empty() || !carcass.HasOnlyHoods()) DrawCarcass(carcass, sketch);
      for (const cabinet::Bay& bay : bays) {
        DrawAppliance(carcass, bay, ceiling,
                      sketch.Painted(cabinet::kAppliance));
      }
    });
    for (size_t i = 0; i < bays.size(); ++i) {
      AddFronts(carcass, bays[i], absl::StrCat("row ", i), parts);
    }
    SetParts(node, std::move(parts));
  }
};

// Returns the letters that mark the module's first appliance in a plan.
std::string_view MarkOf(const v1::CabinetModule& module) {
  for (const Compartment& row : module.stack()) {
    switch (row.type()) {
      case Compartment::TYPE_OVEN:
        return "OV";
      case Compartment::TYPE_MICROWAVE:
        return "MW";
      case Compartment::TYPE_DISHWASHER:
        return "DW";
      case Compartment::TYPE_COOKTOP_GAS:
      case Compartment::TYPE_COOKTOP_INDUCTION:
        return "HOB";
      case Compartment::TYPE_FRIDGE_SINGLE:
      case Compartment::TYPE_FRIDGE_DOUBLE:
      case Compartment::TYPE_FRIDGE_TOP_FREEZER:
      case Compartment::TYPE_FRIDGE_BOTTOM_FREEZER:
        return "REF";
      default:
        break;
    }
  }
  return "";
}

// A wall unit, which is above the cut, is only a dashed outline.
void DrawModule(const NodeInPlan& placed, const PlanSheet& sheet) {
  const v1::CabinetModule& module = placed.view.authored().cabinet_module();
  const Pen pen = {.stroke = "#555",
                   .width = 0.12,
                   .dashed = placed.placement.origin.y > PlanSheet::kCutHeight};
  sheet.Begin(RoleOf(placed), placed.id);
  sheet.Polygon({Placed(placed.placement, FootprintOf(module))}, pen);
  for (Ring& bowl : Carcass(module).SinkHoles({})) {
    sheet.Polygon({Placed(placed.placement, std::move(bowl))}, pen);
  }
  if (const std::string_view mark = MarkOf(module);
      !mark.empty() && !pen.dashed) {
    sheet.Text(mark,
               InPlan(placed.placement.origin) + Vec2{0, sheet.Paper(0.7)},
               {.size = 2});
  }
  sheet.End();
}

Takeoff MeasureModule(const NodeView& node) {
  const v1::CabinetModule& module = *node.Get<v1::CabinetModule>();
  return {.length = module.width(), .height = module.height()};
}

TypeKey TypeOfModule(const NodeView& node) {
  const v1::CabinetModule& module = *node.Get<v1::CabinetModule>();
  return {{module.width(), module.depth(), module.height()}};
}

}  // namespace

void AddCabinetModules(Plugin& plugin) {
  plugin.AddKind<v1::CabinetModule>(HoldingAnything(), cabinet::Slots());
  plugin.AddSystem<ModulePlaceSystem>();
  plugin.AddSystem<ModuleMeshSystem>();
  plugin.Describe<v1::CabinetModule>({.category = Traits::Class::kFurnishing,
                                      .ifc_class = "IfcFurniture",
                                      .solids_overlap = true,
                                      .measure = MeasureModule,
                                      .type_key = TypeOfModule,
                                      .draw = DrawModule});
}

}  // namespace lintel
