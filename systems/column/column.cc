#include "systems/column/column.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "systems/common/assembly.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/common/lengths.h"
#include "systems/common/occupancy.h"
#include "systems/common/traits.h"
#include "systems/slab/support.h"
#include "systems/transform/transform.h"

namespace lintel {
namespace {

constexpr std::string_view kShaft = "shaft";
constexpr std::string_view kBase = "base";
constexpr std::string_view kCapital = "capital";
// The Pascal Editor paints brace frames with this slot. They are not built.
constexpr std::string_view kFrame = "frame";

bool IsBox(const v1::Column& column) {
  return column.section() == v1::Column::SECTION_SQUARE ||
         column.section() == v1::Column::SECTION_RECTANGULAR;
}

Vec2 SectionSize(const v1::Column& column) {
  switch (column.section()) {
    case v1::Column::SECTION_SQUARE:
      return {column.width(), column.width()};
    case v1::Column::SECTION_RECTANGULAR:
      return {column.width(), column.depth()};
    default:
      return {2 * column.radius(), 2 * column.radius()};
  }
}

Ring Section(const v1::Column& column, Vec2 size) {
  if (IsBox(column)) return Rectangle({}, size);
  if (column.section() == v1::Column::SECTION_OCTAGONAL) {
    return Ellipse(size / 2, 8);
  }
  return Ellipse(size / 2, column.section() == v1::Column::SECTION_SIXTEEN_SIDED
                               ? 16
                               : 32);
}

// Returns the size of the shaft at the share `t` of its height, as a multiple
// of the section's.
double ShaftScaleAt(const v1::Column& column, double t) {
  return std::max(
      std::lerp(column.shaft_foot_scale(), column.shaft_top_scale(), t) *
              (1 - column.taper() * t) +
          column.swell() * std::sin(std::numbers::pi * t),
      0.1);
}

void DrawShaft(const v1::Column& column, Interval y, const Sketch& sketch) {
  const bool straight = column.taper() == 0 && column.swell() == 0;
  const int slices = straight ? 1 : 24;
  std::vector<Vec2> stations;
  for (int i = 0; i <= slices; ++i) {
    const double t = 1.0 * i / slices;
    stations.push_back({ShaftScaleAt(column, t), std::lerp(y.from, y.to, t)});
  }
  sketch.Loft(Section(column, SectionSize(column)), stations);
}

void DrawBase(const v1::Column& column, double height, const Sketch& sketch) {
  const Vec2 nominal = SectionSize(column);
  const Vec2 size = {nominal.x * column.base_width_scale(),
                     nominal.y * column.base_depth_scale()};
  const bool rings = column.base() != v1::Column::BASE_BLOCK;
  const double block = rings ? 0.44 * height : height;
  sketch.Block({0, block / 2, 0}, AtHeight(size, block));
  if (!rings) return;
  const double between = std::lerp(block, height, 0.57);
  sketch.Loft(Ellipse(size / 2, 32), {{0.92, block}, {0.92, between}});
  sketch.Loft(Ellipse(size / 2, 32), {{0.72, between}, {0.72, height}});
}

void DrawCapital(const v1::Column& column, Interval y, const Sketch& sketch) {
  const double across = std::max(2 * column.radius(), column.width());
  const Vec2 nominal = SectionSize(column);
  const Vec2 size = IsBox(column)
                        ? Vec2{nominal.x * column.capital_width_scale(),
                               nominal.y * column.capital_depth_scale()}
                        : Vec2{across, across} * column.capital_width_scale();
  sketch.Loft(Section(column, size), {{1, y.from}, {1, y.to}});
}

void DrawColumn(const v1::Column& column, const Sketch& sketch) {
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

struct MeshSystem {
  static constexpr std::string_view kName = "column.mesh";
  using Query = List<v1::Column>;
  using Reads = List<Own<v1::Column>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const v1::Column& column = *node.Get<v1::Column>();
    Assembly parts(node.meshes(), column.SerializeAsString());
    parts.Add(kName, kShaft, {},
              [&](const Sketch& sketch) { DrawColumn(column, sketch); });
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
    const SupportRectangle rectangle =
        SupportRectangle::Of(own, SectionSize(column));
    const double lift = LiftOf(node, {&rectangle, 1}, column.support());
    node.Set(Placement{Frame::At({0, lift, 0})});
    const auto shaft = [&](double scale) {
      return Section(column, SectionSize(column) * scale);
    };
    const double foot = ShaftScaleAt(column, 0);
    const double widest =
        std::max({foot, ShaftScaleAt(column, 0.5), ShaftScaleAt(column, 1)});
    node.Set(ColumnPlan{PlacedInPlan(shaft(foot), own)});
    node.Set(Occupancy{{{shaft(widest), {0, column.height()}}},
                       Occupancy::Role::kColumn});
    CheckUnits(node, "column.height", column.height(), 3, 100);
  }
};

void DrawColumn(const NodeInPlan& placed, const PlanSheet& sheet) {
  const v1::Column& column = placed.view.authored().column();
  Ring section =
      Section(column, SectionSize(column) * ShaftScaleAt(column, 0.5));
  sheet.Begin("column", placed.id);
  sheet.Polygon({Placed(placed.placement, std::move(section))},
                {.fill = "#222"});
  sheet.End();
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
                               .measure = MeasureColumn,
                               .layer = Traits::Layer::kColumns,
                               .draw = DrawColumn});
  return plugin;
}

}  // namespace lintel
