#include "systems/chimney/chimney.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "systems/chimney/crown.h"
#include "systems/common/assembly.h"
#include "systems/common/occupancy.h"
#include "systems/common/traits.h"
#include "systems/fixture/site.h"
#include "systems/roof/labels.h"

namespace lintel {
namespace {

// A chimney without its crown, in its own frame.
struct ChimneyStack {
  static constexpr std::string_view kName = "_ChimneyStack";

  static ChimneyStack Of(const v1::Chimney& chimney, const FixtureSite& site) {
    ChimneyStack stack = {SectionOf(chimney)};
    const Interval underside =
        site.HeightsUnder(stack.section, SlopeMap::Side::kUnderside);
    stack.foot =
        chimney.has_foot() ? site.OwnHeight(chimney.foot()) : underside.to + 1;
    stack.y = {std::min(stack.foot, underside.from),
               site.OwnHeight(site.host.slopes->peak() +
                              chimney.height_above_ridge())};
    stack.exposed =
        stack.y.to - site.HeightsUnder(stack.section, SlopeMap::Side::kTop).to;
    return stack;
  }

  Box3 Extent() const {
    const Box plan = BoundsOf(section);
    return {AtHeight(plan.min, y.from), AtHeight(plan.max, y.to)};
  }

  // `under_deck` is the space under the roof, and `placement` the chimney's.
  Solid Build(const Solid& under_deck, const Matrix& placement,
              Csg& csg) const {
    const Solid below_foot = csg.Within({{{0, 1, 0}, foot}}, placement);
    return csg.Difference(
        csg.Within(PrismOver(section, y, kWallFace), placement),
        csg.Intersection(under_deck, below_foot));
  }

  friend bool operator==(const ChimneyStack&, const ChimneyStack&) = default;

  Ring section;
  // The heights of its lowest and highest points.
  Interval y;
  // The stack begins at this height, or at the roof's underside where that is
  // lower.
  double foot = 0;
  // How much of the stack stands clear of the roof all round.
  double exposed = 0;
};

RoofInsert InsertOf(const ChimneyStack& stack, const FixtureSite& site) {
  Box3 bounds = stack.Extent();
  bounds.min.y =
      std::max(bounds.min.y, site.OwnHeight(site.host.shape->bounds().min.y));
  return site.Insert(
      Recipe(absl::StrCat("chimney", stack.section.size()), stack.Extent()) +
          Recipe("", stack.foot),
      bounds, [stack](const SegmentSolids& host, const Matrix& own, Csg& csg) {
        return InsertSolids{stack.Build(host.under_deck, own, csg)};
      });
}

struct PlaceSystem {
  static constexpr std::string_view kName = "chimney.place";
  using Query = List<v1::Chimney>;
  using Reads =
      List<Own<v1::Chimney>, Own<v1::Transform>, OfParent<FixtureHost>>;
  using Writes =
      List<Placement, FixtureSite, ChimneyStack, RoofInsert, Occupancy>;

  static void BuildNode(NodeContext<PlaceSystem>& node) noexcept {
    const v1::Chimney& chimney = *node.Get<v1::Chimney>();
    CheckUnits(node, "chimney.width", chimney.width(), 0.6, 20);
    const std::optional<FixtureSite> site =
        Settle(node, [](const Seat&) { return Quaternion{}; });
    if (!site) return;
    const ChimneyStack stack = ChimneyStack::Of(chimney, *site);
    if (std::min(stack.Extent().size().x, stack.Extent().size().z) < 0.01) {
      return node.Warn("nothing-left",
                       "its width or depth is under 10 mm; check them");
    }
    if (stack.exposed < -1e-3) {
      return node.Warn("nothing-left",
                       absl::StrCat("its top is ", InMetres(-stack.exposed),
                                    " under the roof; raise "
                                    "chimney.height_above_ridge"));
    }
    // A stack with a foot may stand against an outside wall.
    if (!chimney.has_foot()) CheckFootprint(node, *site, stack.section);
    node.Set(stack);
    node.Set(InsertOf(stack, *site));
    node.Set(Occupancy{{{stack.section, stack.y}}, Occupancy::Role::kChimney});
  }
};

Mesh MeshOf(const ChimneyStack& stack, const FixtureSite& site) {
  Csg csg(stack.Extent().Grown(0.25));
  const Solid under_deck =
      stack.foot > stack.y.from
          ? site.host.shape->Build(site.from_host, csg).under_deck
          : Solid();
  MeshBuilder mesh;
  csg.Boundary(stack.Build(under_deck, {}, csg)).AddTo(mesh, [](FaceLabel) {
    return kStackSlot;
  });
  return std::move(mesh).Build();
}

struct MeshSystem {
  static constexpr std::string_view kName = "chimney.mesh";
  static constexpr size_t kCost = 12;
  using Query = List<v1::Chimney>;
  using Reads = List<Own<v1::Chimney>, Own<FixtureSite>, Own<ChimneyStack>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const ChimneyStack* const stack = node.Get<ChimneyStack>();
    if (stack == nullptr) return;
    Mesh mesh = MeshOf(*stack, *node.Get<FixtureSite>());
    if (mesh.empty()) return SetMesh(node, std::move(mesh));
    v1::Chimney chimney = *node.Get<v1::Chimney>();
    chimney.set_band_count(BandsWithin(chimney, stack->exposed));
    chimney.clear_height_above_ridge();
    Assembly crown(node.meshes(), chimney.SerializeAsString());
    crown.Add(kName, kStackSlot, {{0, stack->y.to, 0}},
              [&](const Sketch& sketch) { DrawCrown(chimney, sketch); });
    Parts parts = std::move(crown).Finish();
    parts.list.insert(parts.list.begin(),
                      Part{node.meshes().Intern(std::move(mesh))});
    node.Set(std::move(parts));
  }
};

// The stack is dashed on its roof's level if it is overhead there.
void DrawChimneyOverhead(const NodeInPlan& placed, const PlanSheet& sheet) {
  const ChimneyStack& stack = *placed.view.Get<ChimneyStack>();
  if (placed.placement.Apply({0, stack.y.from, 0}).y < PlanSheet::kCutHeight) {
    return;
  }
  sheet.Begin("chimney", placed.id);
  sheet.Polygon({Placed(placed.placement, stack.section)}, {.dashed = true});
  sheet.End();
}

// The stack is filled on every level whose plan cuts it.
void DrawChimneyCut(const NodeInPlan& placed, const PlanSheet& sheet) {
  const ChimneyStack& stack = *placed.view.Get<ChimneyStack>();
  sheet.Begin("chimney", placed.id);
  sheet.Polygon({Placed(placed.placement, stack.section)}, {.fill = "#222"});
  sheet.End();
}

Takeoff MeasureChimney(const NodeView& chimney) {
  const ChimneyStack* const stack = chimney.Get<ChimneyStack>();
  return {stack != nullptr ? stack->y.length() : 0};
}

}  // namespace

Plugin ChimneyPlugin() {
  Plugin plugin("chimney");
  plugin.AddKind<v1::Chimney>(
      FixtureArchetype(),
      {{kStackSlot, "#8f5b4a"}, {kCapSlot, "#b9b5ac"}, {kFlueSlot, "#b5673f"}});
  plugin.AddSystem<PlaceSystem>();
  plugin.AddSystem<MeshSystem>();
  plugin.Describe<v1::Chimney>({.ifc_class = "IfcChimney",
                                .solids_overlap = true,
                                .measure = MeasureChimney,
                                .layer = Traits::Layer::kColumns,
                                .draw = DrawChimneyOverhead,
                                .draw_walls = DrawChimneyCut});
  return plugin;
}

}  // namespace lintel
