#include "systems/column/column.h"

#include <algorithm>
#include <utility>

#include "systems/column/shapes.h"
#include "systems/common/assembly.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/lengths.h"
#include "systems/common/occupancy.h"
#include "systems/common/swept_solid.h"
#include "systems/common/symbols.h"
#include "systems/common/traits.h"
#include "systems/slab/support.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

constexpr std::string_view kShaft = "shaft";
constexpr std::string_view kBase = "base";
constexpr std::string_view kCapital = "capital";
constexpr std::string_view kFrame = "frame";

void DrawShapes(const v1::Column& column, const Sketch& sketch) {
  if (column.has_frame()) {
    return DrawBraceFrame(column.frame(), column.height(),
                          sketch.Painted(kFrame));
  }
  const double tallest = 0.4 * column.height();
  const double base = column.base() == v1::Column::BASE_NONE
                          ? 0
                          : std::min(column.base_height(), tallest);
  const double neck =
      column.height() - (column.capital() != v1::Column::CAPITAL_NONE
                             ? std::min(column.capital_height(), tallest)
                             : 0);
  DrawBase(column, base, sketch.Painted(kBase));
  DrawShaft(column, {base, neck}, sketch);
  DrawCapital(column, {neck, column.height()}, sketch.Painted(kCapital));
}

// Returns the size of the rectangle that finds the slab under a column.
Vec2 FootingOf(const v1::Column& column) {
  if (!column.has_frame()) return SectionSize(column);
  const v1::BraceFrame& frame = column.frame();
  return {std::max({column.width(), frame.width(), frame.bottom_spread(),
                    frame.top_spread()}),
          std::max(column.depth(), frame.depth())};
}

struct MeshSystem {
  static constexpr std::string_view kName = "column.mesh";
  using Query = List<v1::Column>;
  using Reads = List<Own<v1::Column>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const v1::Column& column = *node.Get<v1::Column>();
    Assembly parts(node.meshes(), column.SerializeAsString());
    parts.Add(kName, kShaft, {},
              [&](const Sketch& sketch) { DrawShapes(column, sketch); });
    node.Set(std::move(parts).Finish());
  }
};

struct PlaceSystem {
  static constexpr std::string_view kName = "column.place";
  using Query = List<v1::Column>;
  using Reads = List<Own<v1::Column>, Own<v1::Transform>, OfParent<Storey>,
                     OfParent<Ground>, Nearby<SlabFloor>>;
  using Writes = List<Placement, ColumnPlan, Occupancy>;

  static void BuildNode(NodeContext<PlaceSystem>& node) noexcept {
    const v1::Column& column = *node.Get<v1::Column>();
    const Transform own = ToTransform(node.Get<v1::Transform>());
    node.Set(StandingOnFloor(node, FootingOf(column), column.support()));
    CheckUnits(node, "column.height", column.height(), 3, 100);
    if (column.has_frame()) return;
    const auto shaft = [&](double scale) {
      return Section(column, SectionSize(column) * scale);
    };
    const double foot = ShaftScaleAt(column, 0);
    const double widest =
        std::max({foot, ShaftScaleAt(column, 0.5), ShaftScaleAt(column, 1)});
    node.Set(ColumnPlan{PlacedInPlan(shaft(foot), own)});
    node.Set(Occupancy{{{shaft(widest), {0, column.height()}}},
                       Occupancy::Role::kColumn});
  }
};

void DrawColumn(const NodeInPlan& placed, const PlanSheet& sheet) {
  const v1::Column& column = placed.view.authored().column();
  if (column.has_frame()) return DrawOutline(placed, sheet);
  Ring section =
      Section(column, SectionSize(column) * ShaftScaleAt(column, 0.5));
  sheet.Begin("column", placed.id);
  sheet.Polygon({Placed(placed.placement, std::move(section))},
                {.fill = "#222"});
  sheet.End();
}

bool SweepColumn(const NodeView& view, SweptSolid& solid) {
  const v1::Column& column = *view.Get<v1::Column>();
  solid.area = {
      {Section(column, SectionSize(column) * ShaftScaleAt(column, 0))}};
  solid.y = {0, column.height()};
  solid.spine = {{}, {0, column.height(), 0}};
  return column.twist_step() == 0 && solid.HasVolumeOf(view);
}

Takeoff MeasureColumn(const NodeView& column) {
  return {column.Get<v1::Column>()->height()};
}

}  // namespace

Plugin ColumnPlugin() {
  Plugin plugin("column");
  plugin.AddKind<v1::Column>({FreeStandingParents()}, {{kShaft, "#ece8df"},
                                                       {kBase, "#dcd8cf"},
                                                       {kCapital, "#dcd8cf"},
                                                       {kFrame, "#dcd8cf"}});
  plugin.AddSystem<MeshSystem>();
  plugin.AddSystem<PlaceSystem>();
  plugin.Describe<v1::Column>({.ifc_class = "IfcColumn",
                               .ifc_type = "COLUMN",
                               .solids_overlap = true,
                               .measure = MeasureColumn,
                               .layer = Traits::Layer::kColumns,
                               .draw = DrawColumn,
                               .sweep = SweepColumn});
  return plugin;
}

}  // namespace lintel
