#include "systems/common/traits.h"

#include <algorithm>
#include <set>
#include <utility>

#include "kernel/geometry/outlines.h"
#include "kernel/geometry/triangulate.h"
#include "systems/common/layers.h"
#include "systems/common/occupancy.h"
#include "systems/common/surface.h"
#include "systems/common/swept_solid.h"
#include "systems/slab/components.h"
#include "systems/slab/slab.h"

namespace lintel {

namespace {

std::vector<Shape> PiecesOfFloor(const SlabFloor& floor) {
  const Vec2 origin = NearbyOrigin(BoundsOf(floor.shape.outline));
  std::vector<Shape> pieces =
      PiecesOf(Resolve(Translated(floor.shape, -origin), kSmallestFeature)
                   .value_or(Region()));
  for (Shape& piece : pieces) piece = Translated(std::move(piece), origin);
  return pieces;
}

void DrawSlab(const NodeInPlan& placed, const PlanSheet& sheet) {
  const SlabFloor* const floor = placed.view.Get<SlabFloor>();
  if (floor == nullptr) return;
  sheet.Begin("slab", placed.id);
  for (const Shape& piece : PiecesOfFloor(*floor)) {
    sheet.Polygon(piece, {placed.view.authored().slab().recessed() ? "#dcebf3"
                                                                   : "#f6f4ef",
                          "#999", 0.12});
  }
  sheet.End();
}

// True if two rings, or two parts of one, meet at a point. Other programs
// refuse such a profile.
bool TouchesItself(absl::Span<const Shape> pieces) {
  std::set<std::pair<double, double>> seen;
  const auto repeats = [&](const Ring& ring) {
    return std::ranges::any_of(
        ring, [&](Vec2 p) { return !seen.emplace(p.x, p.y).second; });
  };
  return std::ranges::any_of(pieces, [&](const Shape& piece) {
    return repeats(piece.outline) || std::ranges::any_of(piece.holes, repeats);
  });
}

bool SweepSlab(const NodeView& slab, SweptSolid& solid) {
  const SlabPlan& plan = *slab.Get<SlabPlan>();
  solid.area = PiecesOfFloor(*slab.Get<SlabFloor>());
  solid.y = {plan.underside(), plan.elevation};
  if (!plan.recessed) solid.thickness = plan.thickness;
  solid.layering = SweptSolid::Layering::kTopDown;
  return !plan.recessed && !TouchesItself(solid.area) &&
         solid.HasVolumeOf(slab);
}

TypeKey TypeOfSlab(const NodeView& slab) {
  return {{ThicknessOf(*slab.Get<v1::Slab>())}};
}

Takeoff MeasureSlab(const NodeView& slab) {
  const SlabFloor* const floor = slab.Get<SlabFloor>();
  return floor != nullptr ? TakeoffOfSurface(floor->shape) : Takeoff();
}

struct SlabSpaceSystem {
  static constexpr std::string_view kName = "slab.space";
  using Query = List<v1::Slab, When<v1::ClashOptions>>;
  using Reads = List<Own<SlabPlan>, Own<SlabFloor>>;
  using Writes = List<Occupancy>;

  static void BuildNode(NodeContext<SlabSpaceSystem>& node) noexcept {
    const SlabPlan* const slab = node.Get<SlabPlan>();
    if (slab == nullptr || slab->recessed) return;
    Occupancy space = {.role = Occupancy::Role::kSlab, .in_level_frame = true};
    for (Ring& piece : ConvexPieces(node.Get<SlabFloor>()->shape)) {
      space.blocks.push_back(
          {std::move(piece), {slab->underside(), slab->elevation}});
    }
    node.Set(std::move(space));
  }
};

}  // namespace

void DescribeSlabs(Plugin& plugin) {
  plugin.Describe<v1::Slab>({.ifc_class = "IfcSlab",
                             .ifc_type = "FLOOR",
                             .slots_are_faces = true,
                             .measure = MeasureSlab,
                             .type_key = TypeOfSlab,
                             .layer = Traits::Layer::kFloors,
                             .draw = DrawSlab,
                             .sweep = SweepSlab});
  plugin.AddSystem<SlabSpaceSystem>();
}

}  // namespace lintel
