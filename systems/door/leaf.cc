#include "systems/door/leaf.h"

#include <vector>

#include "absl/algorithm/container.h"
#include "systems/opening/joinery.h"

namespace lintel {
namespace {

constexpr double kGlassThickness = 0.006;
// The depth given to a raised plate under 2 mm deep, which would otherwise
// flicker against its panel.
constexpr double kShallowPlate = 0.005;

std::vector<v1::LeafRow> RowsOf(const v1::Door& door) {
  if (!door.rows().empty()) return {door.rows().begin(), door.rows().end()};
  std::vector<v1::LeafRow> rows(2);
  rows[0].set_share(0.4);
  rows[1].set_share(0.6);
  return rows;
}

void DrawPlate(const v1::LeafRow& row, const Ring& cell, const Sketch& sketch) {
  const Ring plate = Inset(cell, {row.panel_inset(), row.panel_inset()});
  const Vec2 size = BoundsOf(plate).size();
  if (size.x <= 0.01 || size.y <= 0.01) return;
  const double depth =
      row.panel_depth() < 0.002 ? kShallowPlate : row.panel_depth();
  sketch.Plate({plate}, {kLeafThickness / 2, kLeafThickness / 2 + depth});
}

// Draws one row's panes or raised plates, and adds to `leaf` the holes that the
// row needs.
void DrawRow(const v1::LeafRow& row, const Ring& field, Interval y, Shape& leaf,
             const Sketch& sketch) {
  const Box bounds = BoundsOf(field);
  const Interval x = {bounds.min.x, bounds.max.x};
  if (row.fill() == v1::LeafRow::FILL_EMPTY) {
    leaf.holes.push_back(Cropped(field, Spanning(x, y)));
    return;
  }
  for (const Interval column : Divide(x, row.columns(), row.divider())) {
    const Ring cell = Cropped(field, Spanning(column, y));
    if (row.fill() == v1::LeafRow::FILL_GLASS) {
      leaf.holes.push_back(cell);
      sketch.Painted(kGlassSlot).Plate({cell}, Around(0, kGlassThickness));
    } else {
      DrawPlate(row, cell, sketch);
    }
  }
}

}  // namespace

bool HasLeaf(const v1::Door& door) {
  return door.rows().empty() ||
         absl::c_any_of(door.rows(), [](const v1::LeafRow& row) {
           return row.fill() != v1::LeafRow::FILL_EMPTY;
         });
}

void DrawLeaf(const v1::Door& door, const Ring& outline, const Sketch& sketch) {
  const Sketch panel = sketch.Painted(kPanelSlot);
  Shape leaf = {outline};
  const Ring field = Inset(outline, {door.stile_width(), door.rail_width()});
  if (!field.empty()) {
    const std::vector<v1::LeafRow> rows = RowsOf(door);
    std::vector<double> shares;
    shares.reserve(rows.size());
    for (const v1::LeafRow& row : rows) shares.push_back(row.share());
    const Box bounds = BoundsOf(field);
    const std::vector<Interval> spans =
        DivideDown({bounds.min.y, bounds.max.y}, shares, 0);
    for (size_t i = 0; i < spans.size(); ++i) {
      DrawRow(rows[i], field, spans[i], leaf, panel);
    }
  }
  panel.Plate(leaf, Around(0, kLeafThickness));
}

void DrawPair(Vec2 centre, const Vec3& size, double stand_off,
              const Sketch& sketch) {
  for (const double z : {-stand_off, stand_off}) {
    sketch.Painted(kHardwareSlot).Block({centre.x, centre.y, z}, size);
  }
}

}  // namespace lintel
