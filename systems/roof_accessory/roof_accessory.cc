#include "systems/roof_accessory/roof_accessory.h"

#include <algorithm>
#include <utility>

#include "systems/common/assembly.h"
#include "systems/common/symbols.h"
#include "systems/fixture/covering.h"
#include "systems/roof_accessory/rainwater.h"
#include "systems/roof_accessory/shapes.h"

namespace lintel {

namespace accessory {
namespace {

// Stands the node on its slope, raised by the y of its position. The site that
// it returns is on the slope itself.
template <typename Node>
std::optional<FixtureSite> Stand(Node& node, bool upright) {
  const auto turn = [&](const Seat& seat) {
    return upright ? Quaternion()
                   : seat.FacingDownhill() *
                         Quaternion::Euler({seat.Pitch(), 0, 0});
  };
  std::optional<FixtureSite> site = Settle(node, turn);
  if (!site) return site;
  const Transform own = ToTransform(node.template Get<v1::Transform>());
  node.Set(Placement{Frame::At(site->host.origin + Vec3{0, own.position.y, 0}) *
                     PlacementAt(site->seat, turn(site->seat), own).frame});
  return site;
}

template <typename... Kinds>
struct OnSlopeSystem {
  static constexpr std::string_view kName = "accessory.on_slope";
  using Query = List<Kinds...>;
  using Reads = List<Own<Kinds>..., Own<v1::Transform>, OfParent<FixtureHost>>;
  using Writes = List<Placement, FixtureSite, Parts>;
  using Node = NodeContext<OnSlopeSystem>;

  template <typename Kind>
  static void Build(Node& node, const Kind* kind) {
    if (kind == nullptr) return;
    SetSharedSketch(node, *kind, kBase,
                    [&](const Sketch& sketch) { Draw(*kind, sketch); });
  }

  static void BuildNode(Node& node) noexcept {
    if (Stand(node, /*upright=*/false)) {
      (Build(node, node.template Get<Kinds>()), ...);
    }
  }
};

struct UprightSystem {
  static constexpr std::string_view kName = "accessory.upright";
  using Query = List<v1::Cupola, v1::RidgeVent>;
  using Reads = List<Own<v1::Cupola>, Own<v1::RidgeVent>, Own<v1::Transform>,
                     OfParent<FixtureHost>, Named<v1::Node>>;
  using Writes = List<Placement, FixtureSite, Parts>;
  using Node = NodeContext<UprightSystem>;

  static void BuildCupola(Node& node, const v1::Cupola& cupola,
                          const FixtureSite& site) {
    const double roof =
        site.HeightsUnder(Rectangle({}, PlinthOf(cupola)), SlopeMap::Side::kTop)
            .from;
    const double foot =
        std::min(roof - ToTransform(node.Get<v1::Transform>()).position.y, 0.0);
    SetSharedSketch(
        node, cupola, kBase,
        [&](const Sketch& sketch) { Draw(cupola, foot, sketch); },
        Recipe("", foot));
  }

  static void BuildNode(Node& node) noexcept {
    const std::optional<FixtureSite> site = Stand(node, /*upright=*/true);
    if (!site) return;
    if (const v1::Cupola* cupola = node.Get<v1::Cupola>()) {
      return BuildCupola(node, *cupola, *site);
    }
    Mesh mesh = DrapedMesh(*node.Get<v1::RidgeVent>(), *site);
    if (mesh.empty()) return SetMesh(node, {});
    Parts parts = Parts::Of(node.meshes().Intern(std::move(mesh)));
    parts.default_materials = CoveringFor(node, kBody);
    node.Set(std::move(parts));
  }
};

Takeoff MeasureRidgeVent(const NodeView& node) {
  return {node.Get<v1::RidgeVent>()->length()};
}

// The gross area is that of the modules, and the net area that of their glass.
Takeoff MeasureSolarPanel(const NodeView& node) {
  const v1::SolarPanel& panel = *node.Get<v1::SolarPanel>();
  const auto area = [&](double border) {
    return panel.rows() * panel.columns() *
           std::max(panel.module_width() - 2 * border, 0.0) *
           std::max(panel.module_length() - 2 * border, 0.0);
  };
  return {.gross_area = area(0), .net_area = area(panel.frame_width())};
}

template <typename Kind>
void AddAccessory(Plugin& plugin, const std::vector<SlotDefault>& slots,
                  Traits traits) {
  traits.solids_overlap = true;
  traits.draw = DrawOutline;
  plugin.AddKind<Kind>(HoldingAnything(KindsOf<v1::RoofSegment>()), slots);
  plugin.Describe<Kind>(traits);
}

void AddSlopeKinds(Plugin& plugin) {
  constexpr Traits kCowl = {.ifc_class = "IfcStackTerminal",
                            .ifc_type = "COWL"};
  const auto white = [](std::string_view slot) {
    return SlotDefault{slot, "#ffffff", 0.7, 0.2};
  };
  AddAccessory<v1::BoxVent>(plugin, {white(kBase), white(kTop)}, kCowl);
  AddAccessory<v1::TurbineVent>(plugin, {white(kBase), white(kHead)}, kCowl);
  AddAccessory<v1::EyebrowVent>(plugin, {white(kHood), white(kFront)}, kCowl);
  AddAccessory<v1::Cupola>(plugin, {white(kBase), white(kBody), white(kRoof)},
                           kCowl);
  AddAccessory<v1::RidgeVent>(
      plugin, {{kBody, "#9a5540", 0.8}},
      {.ifc_class = kCowl.ifc_class, .measure = MeasureRidgeVent});
  AddAccessory<v1::SolarPanel>(
      plugin, {{kFrame, "#cbcbd3", 0.4, 0.8}, {kPanel, "#122040", 0.22, 0.35}},
      {.ifc_class = "IfcSolarDevice",
       .ifc_type = "SOLARPANEL",
       .measure = MeasureSolarPanel});
  plugin.AddSystem<OnSlopeSystem<v1::BoxVent, v1::TurbineVent, v1::EyebrowVent,
                                 v1::SolarPanel>>();
  plugin.AddSystem<UprightSystem>();
}

}  // namespace
}  // namespace accessory

Plugin RoofAccessoryPlugin() {
  Plugin plugin("roof_accessory");
  accessory::AddGutters(plugin);
  accessory::AddDownspouts(plugin);
  accessory::AddSlopeKinds(plugin);
  return plugin;
}

}  // namespace lintel
