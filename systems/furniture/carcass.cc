#include "systems/furniture/carcass.h"

#include <algorithm>

#include "systems/opening/joinery.h"

namespace lintel::cabinet {
namespace {

bool SitsInCountertop(const Compartment& row) {
  return row.type() == Compartment::TYPE_SINK ||
         row.type() == Compartment::TYPE_COOKTOP_GAS ||
         row.type() == Compartment::TYPE_COOKTOP_INDUCTION;
}

std::vector<Compartment> RowsOf(const v1::CabinetModule& module) {
  if (!module.stack().empty()) {
    return {module.stack().begin(), module.stack().end()};
  }
  Compartment door;
  door.set_shelf_count(1);
  return {door};
}

// Returns the height of each row that has none of its own.
double SharedHeight(absl::Span<const Compartment> rows, double height) {
  int sharing = 0;
  for (const Compartment& row : rows) {
    if (SitsInCountertop(row)) continue;
    height -= row.height();
    sharing += row.has_height() ? 0 : 1;
  }
  return std::max(height, 0.0) / std::max(sharing, 1);
}

std::vector<Bay> BaysOf(const Carcass& carcass) {
  const v1::CabinetModule& module = carcass.module;
  const double board = module.board_thickness();
  const std::vector<Compartment> rows = RowsOf(module);
  const double shared = SharedHeight(rows, module.height());
  std::vector<Bay> bays;
  for (double bottom = carcass.y.from; const Compartment& row : rows) {
    const double height = row.has_height() ? row.height() : shared;
    const Interval y = {bottom, bottom + (SitsInCountertop(row) ? 0 : height)};
    const double floor = module.bottom() ? board : 0;
    const Interval opening = {
        y.from + (bays.empty() ? floor : board / 2),
        y.to - (&row == &rows.back() ? board : board / 2)};
    const Box face =
        module.inset_fronts()
            ? Spanning(Around(0, carcass.inner_x.length()), opening)
            : Spanning(Around(0, module.width() - module.front_gap()), y);
    bays.push_back({row, y, opening, face});
    bottom = y.to;
  }
  return bays;
}

void DrawShelves(const Carcass& carcass, Interval within, int count,
                 const Sketch& sketch) {
  for (int i = 1; i <= count; ++i) {
    const double y = within.from + within.length() * i / (count + 1);
    sketch.Block(carcass.inner_x, Around(y, carcass.module.board_thickness()),
                 carcass.shelf_z);
  }
}

// Draws a row's back, its shelves, and the board between it and the next row.
void DrawBay(const Carcass& carcass, const Bay& bay, const Sketch& sketch) {
  const double board = carcass.module.board_thickness();
  const Compartment& row = bay.row;
  if (SitsInCountertop(row) || IsHood(row.type())) return;
  sketch.Block(carcass.inner_x, {bay.y.from + board / 2, bay.y.to - board / 2},
               carcass.back_z);
  if (bay.y.to < carcass.y.to - board) {
    sketch.Block(carcass.inner_x, Around(bay.y.to, board), carcass.shelf_z);
  }
  if (row.type() == Compartment::TYPE_DOOR) {
    DrawShelves(carcass, bay.opening, row.shelf_count(), sketch);
  } else if (row.type() == Compartment::TYPE_SHELF) {
    DrawShelves(carcass, bay.opening,
                row.has_shelf_count() ? row.shelf_count() : 2, sketch);
  }
}

// A filler's front reaches past its open side, to cover the joint there.
void DrawFiller(const Carcass& carcass, const Sketch& sketch) {
  const v1::CabinetModule& module = carcass.module;
  const double board = module.board_thickness();
  const double lap = board / 2 + module.front_gap();
  Interval x = carcass.x;
  if (module.open_side() == v1::HAND_LEFT) x.from -= lap;
  if (module.open_side() == v1::HAND_RIGHT) x.to += lap;
  sketch.Painted(kFront).Block(x, carcass.y, carcass.front_z);
  const Interval inside = {carcass.y.from + board, carcass.y.to - board};
  sketch.Block(carcass.inner_x, inside, carcass.back_z);
  if (!module.corner_shelf()) return;
  int count = 1;
  for (const Bay& bay : carcass.bays) {
    if (bay.row.type() != Compartment::TYPE_DOOR) continue;
    count =
        std::max(count, bay.row.has_shelf_count() ? bay.row.shelf_count() : 2);
  }
  DrawShelves(carcass, inside, count, sketch);
}

void DrawPlinthAndCountertop(const Carcass& carcass, const Sketch& sketch) {
  const v1::CabinetModule& module = carcass.module;
  const double board = module.board_thickness();
  const double kick =
      std::min(module.toe_kick_depth(), module.depth() - 2 * board);
  sketch.Painted(kPlinth).Block(Around(0, module.width() - 2 * board),
                                {0, carcass.y.from},
                                {carcass.z.from, carcass.z.to - kick});
  if (!module.countertop()) return;
  const double overhang = module.countertop_overhang();
  sketch.Painted(kCountertop)
      .Prism({Rectangle({0, overhang / 2}, {module.width() + 2 * overhang,
                                            module.depth() + overhang}),
              carcass.SinkHoles({})},
             {carcass.y.to, carcass.y.to + module.countertop_thickness()});
}

}  // namespace

std::vector<SlotDefault> Slots() {
  return {{kFront, "#ebe7df"},
          {kCarcass, "#ebe7df"},
          {kPlinth, "#ebe7df"},
          {kCountertop, "#a77440", 0.5},
          {kHardware, "#c8ccce", 0.2, 0.6},
          {kGlass, "#87ceeb", 0.1, 0.1, 0.3},
          {kAppliance, "#b4b7ba", 0.45, 0.6},
          {kInterior, "#4e5257"}};
}

bool IsHood(Compartment::Type type) {
  return type == Compartment::TYPE_HOOD_PYRAMID ||
         type == Compartment::TYPE_HOOD_CURVED_GLASS;
}

Carcass::Carcass(const v1::CabinetModule& unit)
    : module(unit), x(Around(0, unit.width())), z(Around(0, unit.depth())) {
  // Fronts sink this far into the carcass, in metres, so that no gap shows.
  constexpr double kSunk = 0.0015;
  const double board = unit.board_thickness();
  const double front = unit.front_thickness();
  y.from = unit.plinth() && !unit.filler() ? unit.plinth_height() : 0;
  y.to = y.from + unit.height();
  inner_x = {x.from + (unit.open_side() == v1::HAND_LEFT ? 0 : board),
             x.to - (unit.open_side() == v1::HAND_RIGHT ? 0 : board)};
  back_z.from = z.from + std::min(0.012, 0.08 * unit.depth());
  back_z.to = back_z.from + std::min(0.006, board / 2);
  front_z.from = z.to - kSunk - (unit.inset_fronts() ? front : 0);
  front_z.to = front_z.from + front;
  shelf_z = {back_z.to, front_z.from - 0.0055};
  bays = BaysOf(*this);
}

const Bay* Carcass::Find(Compartment::Type type) const {
  const auto found = std::ranges::find_if(
      bays, [&](const Bay& bay) { return bay.row.type() == type; });
  return found == bays.end() ? nullptr : &*found;
}

bool Carcass::HasOnlyHoods() const {
  return std::ranges::all_of(
      bays, [](const Bay& bay) { return IsHood(bay.row.type()); });
}

std::vector<Box> Carcass::Bowls() const {
  constexpr double kBetween = 0.03;
  const Bay* const sink = Find(Compartment::TYPE_SINK);
  if (sink == nullptr || module.filler()) return {};
  const double room = std::max(inner_x.length() - 0.12, 0.15);
  std::vector<Interval> widths = {Around(0, std::min(room, 0.7))};
  if (sink->row.bowls() == Compartment::BOWLS_DOUBLE) {
    widths = Divide(Around(0, std::min(room, 0.87)), {1, 1}, kBetween);
  } else if (sink->row.bowls() == Compartment::BOWLS_DOUBLE_OFFSET) {
    widths = Divide(Around(0, std::min(room, 0.86)), {3, 2}, kBetween);
  }
  std::vector<Box> bowls;
  bowls.reserve(widths.size());
  for (const Interval width : widths) {
    bowls.push_back(
        Spanning(width, Around(0, std::max(module.depth() - 0.12, 0.1))));
  }
  return bowls;
}

std::vector<Ring> Carcass::SinkHoles(Vec2 offset) const {
  std::vector<Ring> holes;
  for (const Box& bowl : Bowls()) {
    holes.push_back(
        Rectangle(bowl.centre() + offset, bowl.Grown(-0.006).size()));
  }
  return holes;
}

void DrawCarcass(const Carcass& carcass, const Sketch& sketch) {
  const v1::CabinetModule& module = carcass.module;
  const double board = module.board_thickness();
  const Interval y = carcass.y;
  sketch.Block({carcass.x.from, carcass.inner_x.from}, y, carcass.z);
  sketch.Block({carcass.inner_x.to, carcass.x.to}, y, carcass.z);
  if (module.bottom()) {
    sketch.Block(carcass.inner_x, {y.from, y.from + board},
                 {carcass.back_z.from, carcass.z.to});
  }
  if (carcass.Bowls().empty()) {
    sketch.Block(carcass.inner_x, {y.to - board, y.to}, carcass.z);
  }
  if (module.filler()) return DrawFiller(carcass, sketch);
  for (const Bay& bay : carcass.bays) DrawBay(carcass, bay, sketch);
  DrawPlinthAndCountertop(carcass, sketch);
}

}  // namespace lintel::cabinet
