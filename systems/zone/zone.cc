#include "systems/zone/zone.h"

#include "kernel/geometry/extrude.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/surface.h"
#include "systems/common/traits.h"

namespace lintel {
namespace {

constexpr double kFillHeight = 0.01;
constexpr double kBorderHeight = 2.3;

void AddFill(const Region& region, MeshBuilder& mesh) {
  AddSheet(region, kFillHeight, kZoneSlots[0].slot, mesh);
}

void AddBorder(const Region& region, MeshBuilder& mesh) {
  AddSides(region, kFillHeight, kFillHeight + kBorderHeight, kZoneSlots[1].slot,
           mesh);
}

struct MeshSystem {
  static constexpr std::string_view kName = "zone.mesh";
  using Query = List<v1::Zone>;
  using Reads = List<Own<v1::Zone>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const Shape shape = {ToRing(node.Get<v1::Zone>()->outline())};
    CheckShape(node, shape);
    BuildSurface(
        node, shape,
        {{AddFill, Part::Role::kAnnotation}, {AddBorder, Part::Role::kBorder}});
  }
};

Ring OutlineOf(const NodeView& zone) {
  return ToRing(zone.Get<v1::Zone>()->outline());
}

Takeoff MeasureZone(const NodeView& zone) {
  return TakeoffOfSurface({OutlineOf(zone)});
}

}  // namespace

Plugin ZonePlugin() {
  Plugin plugin("zone");
  plugin.AddKind<v1::Zone>({FreeStandingParents()},
                           {kZoneSlots.begin(), kZoneSlots.end()});
  plugin.AddSystem<MeshSystem>();
  plugin.Describe<v1::Zone>({.measure = MeasureZone, .named_area = OutlineOf});
  return plugin;
}

}  // namespace lintel
