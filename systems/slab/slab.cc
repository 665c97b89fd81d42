#include "systems/slab/slab.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "kernel/geometry/extrude.h"
#include "lintel/v1/elements.pb.h"
#include "systems/common/convert.h"
#include "systems/common/layers.h"
#include "systems/common/lengths.h"
#include "systems/common/surface.h"
#include "systems/level/neighbours.h"
#include "systems/roof/deck.h"
#include "systems/slab/components.h"
#include "systems/slab/outline.h"
#include "systems/stair/wells.h"
#include "systems/terrain/terrain.h"
#include "systems/wall/roofline.h"

namespace lintel {
namespace {

constexpr std::string_view kSurface = "surface";
constexpr std::string_view kSide = "side";
constexpr std::string_view kUnderside = "underside";

struct PlanSystem {
  static constexpr std::string_view kName = "slab.plan";
  using Query = List<v1::Slab>;
  using Reads = List<Own<v1::Slab>>;
  using Writes = List<SlabPlan>;

  static void BuildNode(NodeContext<PlanSystem>& node) noexcept {
    const v1::Slab& slab = *node.Get<v1::Slab>();
    Shape shape = ToShape(slab.outline(), slab.holes());
    CheckShape(node, shape);
    CheckUnits(node, "slab.thickness", ThicknessOf(slab), 0.2, 15);
    CheckThickness(node, "slab", slab);
    if (SignedArea(shape.outline) < 0) absl::c_reverse(shape.outline);
    node.Set(SlabPlan{std::move(shape), slab.elevation(), ThicknessOf(slab),
                      slab.recessed(), slab.rim_elevation(),
                      slab.keeps_outline()});
  }
};

struct OutlineSystem {
  static constexpr std::string_view kName = "slab.outline";
  using Query = List<v1::Slab>;
  using Reads = List<Own<SlabPlan>, Nearby<WallAxis>, Nearby<SlabPlan>>;
  using Writes = List<SlabOutline>;

  static void BuildNode(NodeContext<OutlineSystem>& node) noexcept {
    const SlabPlan& plan = *node.Get<SlabPlan>();
    SlabOutline floor = {{plan.shape, plan.elevation}};
    if (!plan.floating() && !plan.keeps_outline) {
      floor.shape.outline = DrawOutline(
          plan, [&](const Box& box) { return node.GetNearby<WallAxis>(box); },
          [&](const Box& box) { return node.GetNearby<SlabPlan>(box); });
    }
    node.Set(std::move(floor));
  }
};

struct FloorSystem {
  static constexpr std::string_view kName = "slab.floor";
  using Query = List<v1::Slab>;
  using Reads = List<Own<SlabPlan>, Own<SlabOutline>, OfParent<Piercings>>;
  using Writes = List<SlabFloor>;

  static void BuildNode(NodeContext<FloorSystem>& node) noexcept {
    SlabFloor floor = {*node.Get<SlabOutline>()};
    if (const Piercings* wells = node.GetParent<Piercings>()) {
      wells->Pierce(Piercings::Surface::kSlab,
                    {node.Get<SlabPlan>()->underside(), floor.elevation},
                    floor.shape);
    }
    node.Set(std::move(floor));
  }
};

void AddSlab(const SlabPlan& slab, const Region& region, MeshBuilder& mesh) {
  const double thinnest = FeatureSizeAt(slab.elevation);
  if (!slab.recessed && slab.thickness >= thinnest) {
    AddPrism(region, slab.underside(), slab.elevation,
             {kSurface, kSide, kUnderside}, mesh);
    return;
  }
  AddSheet(region, slab.elevation, kSurface, mesh);
  if (slab.recessed && slab.rim_elevation - slab.elevation >= thinnest) {
    AddSides(region, slab.rim_elevation, slab.elevation, kSide, mesh);
  }
}

// Draws one layer of a slab.
struct SlabLayer {
  void operator()(const Region& region, MeshBuilder& mesh) const {
    if (y.length() < FeatureSizeAt(y.to)) return;
    AddPrism(region, y.from, y.to, slots, mesh);
  }

  Interval y;
  PrismSlots slots;
};

std::vector<SlabLayer> LayersOf(const v1::Slab& slab) {
  std::vector<SlabLayer> layers;
  double depth = 0;
  for (int i = 0; i < slab.layers_size(); ++i) {
    const double top = slab.elevation() - depth;
    depth += slab.layers(i).thickness();
    layers.push_back({{slab.elevation() - depth, top},
                      {kLayerSlots[i], kLayerEdgeSlots[i], kLayerSlots[i]}});
  }
  layers.front().slots.top = kSurface;
  layers.back().slots.bottom = kUnderside;
  return layers;
}

// Returns the defaults by which a face that is not painted shows its layer.
auto LayeredSlabMaterials(const Layers& layers) {
  std::vector<DefaultMaterial> defaults = EdgeMaterials(layers.size(), kSide);
  defaults.push_back({std::string(kSurface), std::string(kLayerSlots[0])});
  defaults.push_back(
      {std::string(kUnderside), std::string(kLayerSlots[layers.size() - 1])});
  return LayerMaterials(layers, std::move(defaults));
}

struct MeshSystem {
  static constexpr std::string_view kName = "slab.mesh";
  using Query = List<v1::Slab>;
  using Reads = List<Own<v1::Slab>, Own<SlabPlan>, Own<SlabFloor>,
                     OfParent<LevelRoofs>, OfParent<Storey>, Named<Storey>,
                     OfParent<Stack>, Nearby<WallInRoof>, OfParent<Ground>>;
  using Writes = List<Parts>;

  // Returns the slab's shape, less the walls of lower levels that rise through
  // it to meet a roof.
  static Shape ShapeOf(NodeContext<MeshSystem>& node) {
    Shape shape = node.Get<SlabFloor>()->shape;
    if (node.GetParent<LevelRoofs>() == nullptr) return shape;
    const SlabPlan& slab = *node.Get<SlabPlan>();
    for (const auto& [wall, lift] : GetNearbyInBuilding<WallInRoof>(
             node, node.Get<SlabFloor>()->Bounds(), {-Box::kFar, 0})) {
      for (const auto& [plan, y] : wall->blocks) {
        if (y.from + lift < slab.underside() &&
            y.to + lift > slab.elevation + kSlabTolerance) {
          shape.holes.push_back(plan);
        }
      }
    }
    return shape;
  }

  // Returns the fill under the slab, which has no height if there is none.
  static SlabLayer FillOf(const NodeContext<MeshSystem>& node,
                          const v1::Slab& slab) {
    const double top = node.Get<SlabPlan>()->underside();
    SlabLayer fill = {{top, top}, {kSide, kSide, kSide}};
    if (!slab.fills_to_ground() || slab.recessed() ||
        (node.GetParent<Ground>() == nullptr &&
         !node.GetParent<Storey>()->below.empty())) {
      return fill;
    }
    ForEachEdge(node.Get<SlabFloor>()->shape.outline, [&](Vec2 from, Vec2 to) {
      fill.y.from = std::min(fill.y.from, LowestGround(node, from, to));
    });
    return fill;
  }

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const v1::Slab& slab = *node.Get<v1::Slab>();
    const auto plain = [&](const Region& region, MeshBuilder& mesh) {
      AddSlab(*node.Get<SlabPlan>(), region, mesh);
    };
    const bool layered = !slab.layers().empty();
    const std::vector<SlabLayer> layers =
        layered ? LayersOf(slab) : std::vector<SlabLayer>();
    absl::InlinedVector<SurfacePart, 2> parts;
    if (!layered) parts.push_back({plain});
    for (int i = 0; i < slab.layers_size(); ++i) {
      parts.push_back({layers[i], Part::Role::kStructure,
                       Part::Layer{i, slab.layers(i).thickness()}});
    }
    const SlabLayer fill = FillOf(node, slab);
    if (fill.y.length() > 0) parts.push_back({fill});
    BuildSurface(node, ShapeOf(node), parts,
                 layered ? LayeredSlabMaterials(slab.layers()) : nullptr);
  }
};

std::optional<Fault> CheckSlab(const v1::Slab& slab) {
  if (!slab.recessed() || slab.layers().empty()) return std::nullopt;
  return Fault{"layers", "must be empty in a recessed slab, which is a sheet"};
}

auto MaterialsOfSlab(const v1::Node& node) {
  return MaterialsNamedBy("slab.layers", node.slab().layers());
}

}  // namespace

Plugin SlabPlugin() {
  Plugin plugin("slab");
  plugin.AddKind<v1::Slab>(
      {.parents = KindsOf<v1::Level>(),
       .placed_by = "level.place",
       .named_materials = MaterialsOfSlab},
      WithLayerSlots<std::vector<SlotDefault>>(
          {{.slot = kSurface, .color = "#c8b294", .roughness = 0.7},
           {.slot = kSide, .color = "#b4b1ab"},
           {.slot = kUnderside, .color = "#b4b1ab"}}),
      {.check = CheckSlab});
  plugin.AddSystem<PlanSystem>();
  plugin.AddSystem<OutlineSystem>();
  plugin.AddSystem<FloorSystem>();
  plugin.AddSystem<MeshSystem>();
  DescribeSlabs(plugin);
  return plugin;
}

}  // namespace lintel
