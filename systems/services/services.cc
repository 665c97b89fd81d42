#include "systems/services/services.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "systems/common/kinds.h"
#include "systems/common/lengths.h"
#include "systems/common/occupancy.h"
#include "systems/common/symbols.h"
#include "systems/services/drawing.h"
#include "systems/slab/support.h"

namespace lintel {

namespace services {
namespace {

template <typename Kind>
concept HasPath = requires(const Kind& kind) { kind.path(); };

template <typename... Kinds>
struct MeshSystem {
  static constexpr std::string_view kName = "services.mesh";
  using Query = List<Kinds...>;
  using Reads = List<Own<Kinds>...>;
  using Writes = List<Parts>;
  using Node = NodeContext<MeshSystem>;

  // A run is drawn about its first point, which keeps its vertices precise.
  template <typename Kind>
  static void Build(Node& node, const Kind* kind) {
    if (kind == nullptr) return;
    Vec3 origin;
    if constexpr (HasPath<Kind>) {
      origin = ToVec3(kind->path(0));
      CheckUnits(node, "diameter", kind->diameter(), 0.1, 3.5);
    }
    SetSharedSketch(
        node, *kind, kBody,
        [&](const Sketch& sketch) { Draw(*kind, sketch.At(origin * -1)); }, "",
        {origin});
  }

  static void BuildNode(Node& node) noexcept {
    (Build(node, node.template Get<Kinds>()), ...);
  }
};

struct FittingSystem {
  static constexpr std::string_view kName = "services.fitting";
  using Query = List<v1::DuctFitting>;
  using Reads = List<Own<v1::DuctFitting>, Own<v1::Transform>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<FittingSystem>& node) noexcept {
    const v1::DuctFitting& fitting = *node.Get<v1::DuctFitting>();
    const Vec3 up =
        ToTransform(node.Get<v1::Transform>()).rotation.Rotate({0, 1, 0});
    const bool on_side = std::abs(up.y) < std::numbers::sqrt2 / 2;
    SetSharedSketch(
        node, fitting, kBody,
        [&](const Sketch& sketch) { Draw(fitting, on_side, sketch); },
        on_side ? " tipped" : " level");
  }
};

struct PlaceSystem {
  static constexpr std::string_view kName = "services.place";
  using Query = List<v1::DuctTerminal, v1::HvacEquipment>;
  using Reads =
      List<Own<v1::DuctTerminal>, Own<v1::HvacEquipment>, Own<v1::Transform>,
           OfParent<Storey>, OfParent<Ground>, Nearby<SlabFloor>>;
  using Writes = List<Placement, Occupancy>;

  static void BuildNode(NodeContext<PlaceSystem>& node) noexcept {
    if (const v1::HvacEquipment* unit = node.Get<v1::HvacEquipment>()) {
      const Vec2 size = {unit->width(), unit->depth()};
      node.Set(StandingOnFloor(node, size, unit->support()));
      return node.Set(Occupancy{{{Rectangle({}, size), {0, unit->height()}}}});
    }
    const v1::DuctTerminal& terminal = *node.Get<v1::DuctTerminal>();
    if (terminal.mount() > v1::DuctTerminal::MOUNT_FLOOR) return;
    node.Set(StandingOnFloor(node, {terminal.width(), terminal.depth()},
                             terminal.support()));
  }
};

// Returns the size of a run's section. For a round one it is the diameter.
template <HasPath Kind>
std::vector<double> SizesOf(const Kind& run) {
  if constexpr (std::same_as<Kind, v1::Duct>) {
    if (run.shape() > v1::DUCT_SHAPE_ROUND) return {run.width(), run.height()};
  }
  return {run.diameter()};
}

// Returns the pen of a run's centreline: warm for supply air, cool for return
// air, and dashed for a vent.
Pen PenOf(const v1::Node& node) {
  if (node.has_duct()) {
    return {.stroke = node.duct().returns() ? "#5a8ad4" : "#d4825a",
            .dashed = true};
  }
  return {.stroke = node.has_pipe() ? "#57534e" : "#b06b3f",
          .width = 0.25,
          .dashed = node.pipe().vent()};
}

// A riser is a circle.
template <HasPath Kind>
void DrawPath(const NodeInPlan& placed, const PlanSheet& sheet) {
  const Kind& run = *placed.view.Get<Kind>();
  const double width = SizesOf(run).front();
  Ring line;
  for (const Vec3& point : PointsOf(run.path())) {
    const Vec2 at = InPlan(placed.placement.Apply(point));
    if (line.empty() || Distance(at, line.back()) > 1e-3) line.push_back(at);
  }
  sheet.Begin(RoleOf(placed), placed.id);
  sheet.Polygon(
      {line.size() > 1 ? Ribbon(line, width) : CircleAt(line[0], width / 2)},
      {.stroke = "#888", .width = 0.12});
  if (line.size() > 1) sheet.Line(line, PenOf(placed.view.authored()));
  sheet.End();
}

template <HasPath Kind>
Takeoff MeasurePath(const NodeView& node) {
  const std::vector<Vec3> points = PointsOf(node.Get<Kind>()->path());
  Takeoff takeoff;
  for (size_t i = 1; i < points.size(); ++i) {
    takeoff.length += Length(points[i] - points[i - 1]);
  }
  return takeoff;
}

template <typename Kind>
void AddService(Plugin& plugin, const std::vector<SlotDefault>& slots,
                std::string_view ifc_class,
                std::string_view ifc_type = "NOTDEFINED") {
  Traits traits = {.category = Traits::Class::kFurnishing,
                   .ifc_class = ifc_class,
                   .ifc_type = ifc_type,
                   .solids_overlap = true,
                   .draw = DrawOutline};
  if constexpr (HasPath<Kind>) {
    traits.measure = MeasurePath<Kind>;
    traits.type_key = [](const NodeView& node) {
      return TypeKey{SizesOf(*node.Get<Kind>())};
    };
    traits.draw = DrawPath<Kind>;
  }
  plugin.AddKind<Kind>(HoldingAnything(), slots);
  plugin.Describe<Kind>(traits);
}

void AddAirKinds(Plugin& plugin) {
  constexpr SlotDefault kSheet = {kBody, "#ffffff", 0.7};
  constexpr SlotDefault kSteel = {kCollar, "#c2c2c2", 0.4, 0.6};
  constexpr SlotDefault kGrey = {kTrim, "#cfd3d8", 0.55, 0.4};
  AddService<v1::Duct>(plugin, {kSheet, {kInsulation, "#f0e4c8", 1, 0, 0.25}},
                       "IfcDuctSegment", "RIGIDSEGMENT");
  AddService<v1::DuctFitting>(plugin, {kSheet}, "IfcDuctFitting");
  AddService<v1::DuctTerminal>(
      plugin, {{kBody, "#e3e5e8", 0.5, 0.4}, kGrey, kSteel}, "IfcAirTerminal");
  AddService<v1::HvacEquipment>(plugin,
                                {{kBody, "#eef0f2", 0.55, 0.3},
                                 kGrey,
                                 kSteel,
                                 {kFan, "#3f4549", 0.6, 0.3},
                                 {kCopper, "#b06b3f", 0.3, 0.8}},
                                "IfcUnitaryEquipment");
}

void AddPipeKinds(Plugin& plugin) {
  constexpr SlotDefault kBare = {kCopper, "#b06b3f", 0.3, 0.8};
  AddService<v1::Lineset>(plugin, {kBare, {kInsulation, "#e8e8ea"}},
                          "IfcPipeSegment", "FLEXIBLESEGMENT");
  AddService<v1::LiquidLine>(plugin, {kBare}, "IfcPipeSegment",
                             "FLEXIBLESEGMENT");
  AddService<v1::Pipe>(plugin, PipeSlots(), "IfcPipeSegment", "RIGIDSEGMENT");
  AddService<v1::PipeFitting>(plugin, PipeSlots(), "IfcPipeFitting");
  AddService<v1::PipeTrap>(plugin, PipeSlots(), "IfcWasteTerminal",
                           "WASTETRAP");
}

}  // namespace
}  // namespace services

Plugin ServicesPlugin() {
  Plugin plugin("services");
  services::AddAirKinds(plugin);
  services::AddPipeKinds(plugin);
  plugin.AddSystem<services::MeshSystem<
      v1::Duct, v1::DuctTerminal, v1::HvacEquipment, v1::Lineset,
      v1::LiquidLine, v1::Pipe, v1::PipeFitting, v1::PipeTrap>>();
  plugin.AddSystem<services::FittingSystem>();
  plugin.AddSystem<services::PlaceSystem>();
  return plugin;
}

}  // namespace lintel
