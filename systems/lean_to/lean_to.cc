#include "systems/lean_to/lean_to.h"

#include <algorithm>
#include <cmath>

#include "systems/common/assembly.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/lengths.h"
#include "systems/common/symbols.h"
#include "systems/lean_to/timbers.h"
#include "systems/transform/transform.h"
#include "systems/wall/components.h"

namespace lintel {
namespace {

struct LeanToPlaceSystem {
  static constexpr std::string_view kName = "lean_to.place";
  using Query = List<v1::LeanTo>;
  using Reads = List<Own<v1::Transform>, OfParent<WallAxis>>;
  using Writes = List<Placement>;

  static void BuildNode(NodeContext<LeanToPlaceSystem>& node) noexcept {
    const WallAxis* const wall = node.GetParent<WallAxis>();
    if (wall == nullptr) return;
    const double x = ToTransform(node.Get<v1::Transform>()).position.x;
    const auto [point, tangent] =
        wall->line.At(std::clamp(x, 0.0, wall->line.length()));
    node.Set(Placement{Frame{AtHeight(point, 0), Quaternion::Toward(tangent)} *
                       Frame::At({-x, 0, 0})});
  }
};

struct LeanToMeshSystem {
  static constexpr std::string_view kName = "lean_to.mesh";
  using Query = List<v1::LeanTo>;
  using Reads =
      List<Own<v1::LeanTo>, OfChildren<v1::Roof>, OfChildren<v1::Column>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<LeanToMeshSystem>& node) noexcept {
    const v1::LeanTo& lean_to = *node.Get<v1::LeanTo>();
    const bool with_roof = node.GetChildren<v1::Roof>().empty();
    const bool with_posts = node.GetChildren<v1::Column>().empty();
    CheckUnits(node, "lean_to.projection", lean_to.projection(), 2.5, 50);
    SetSharedSketch(
        node, lean_to, "",
        [&](const Sketch& sketch) {
          DrawLeanTo(lean_to, with_roof, with_posts, sketch);
        },
        absl::StrCat(with_roof, with_posts));
  }
};

// The roof's edge is dashed, as for anything overhead.
void DrawLeanToSymbol(const NodeInPlan& placed, const PlanSheet& sheet) {
  sheet.Begin(RoleOf(placed), placed.id);
  sheet.Polygon({Placed(placed.placement,
                        PlanOfLeanTo(placed.view.authored().lean_to()))},
                {.dashed = true});
  sheet.End();
}

// The gross area is what the roof covers in plan.
Takeoff MeasureLeanTo(const NodeView& node) {
  const v1::LeanTo& lean_to = *node.Get<v1::LeanTo>();
  return {lean_to.span(), std::abs(SignedArea(PlanOfLeanTo(lean_to)))};
}

}  // namespace

Plugin LeanToPlugin() {
  Plugin plugin("lean_to");
  plugin.AddKind<v1::LeanTo>(HoldingAnything(), LeanToSlots());
  plugin.AddSystem<LeanToPlaceSystem>();
  plugin.AddSystem<LeanToMeshSystem>();
  plugin.Describe<v1::LeanTo>({.ifc_class = "IfcMember",
                               .ifc_type = "RAFTER",
                               .solids_overlap = true,
                               .measure = MeasureLeanTo,
                               .layer = Traits::Layer::kColumns,
                               .draw = DrawLeanToSymbol});
  return plugin;
}

}  // namespace lintel
