#include <algorithm>

#include "lintel/v1/furniture.pb.h"
#include "systems/common/assembly.h"
#include "systems/common/kinds.h"
#include "systems/common/lengths.h"
#include "systems/common/occupancy.h"
#include "systems/common/symbols.h"
#include "systems/furniture/kinds.h"
#include "systems/slab/support.h"

namespace lintel {
namespace {

using v1::Shelf;

constexpr std::string_view kBoards = "shelves";
constexpr std::string_view kUprights = "frame";
constexpr std::string_view kBackPanel = "back";

// Boards stop this far short of the uprights' faces, in metres, so that no two
// faces lie in one plane.
constexpr double kSetBack = 0.001;

void DrawBrackets(const Shelf& shelf, const Sketch& sketch) {
  if (shelf.brackets() == Shelf::BRACKETS_HIDDEN) return;
  const double depth = shelf.depth();
  const Vec2 size = shelf.brackets() == Shelf::BRACKETS_INDUSTRIAL
                        ? Vec2{std::max(0.04, 0.2 * depth), 0.95 * depth}
                        : Vec2{std::max(0.02, 0.12 * depth), 0.7 * depth};
  const double x = shelf.width() / 2 - std::min(0.12, shelf.width() / 6);
  for (const double side : {-1, 1}) {
    sketch.Block(Around(side * x, size.x), {0, shelf.height()},
                 Around(0, size.y));
  }
}

// Draws an upright of `size` in plan in each corner. Two that fill the depth
// are the sides.
void DrawUprights(const Shelf& shelf, Vec2 size, double top,
                  const Sketch& sketch) {
  for (const double x : SpreadOver(Around(0, shelf.width() - size.x), 2)) {
    for (const double z : SpreadOver(Around(0, shelf.depth() - size.y),
                                     size.y < shelf.depth() ? 2 : 1)) {
      sketch.Block(Around(x, size.x), {0, top}, Around(z, size.y));
    }
  }
}

// Draws the back, the bottom and the dividers of a bookshelf or a cubby.
void DrawCase(const Shelf& shelf, Interval x, const Sketch& sketch) {
  const double thickness = shelf.thickness();
  const double top = shelf.height() + thickness - kSetBack;
  const double back = -shelf.depth() / 2;
  if (shelf.back() || shelf.style() == Shelf::STYLE_CUBBY) {
    sketch.Painted(kBackPanel).Block(x, {0, top}, {back, back + thickness});
  }
  if (shelf.bottom()) {
    sketch.Block(x, {0, thickness}, Around(0, shelf.depth() - 2 * kSetBack));
  }
  for (int i = 1; i < shelf.columns(); ++i) {
    sketch.Painted(kUprights).Block(
        Around(x.from + x.length() * i / shelf.columns(), thickness), {0, top},
        Around(0, shelf.depth() - 4 * kSetBack));
  }
}

void DrawShelf(const Shelf& shelf, const Sketch& sketch) {
  const Sketch frame = sketch.Painted(kUprights);
  const double thickness = shelf.thickness();
  const double top = shelf.height() + thickness;
  const bool rack = shelf.style() == Shelf::STYLE_OPEN_RACK;
  Interval x = Around(0, shelf.width());
  if (shelf.style() <= Shelf::STYLE_WALL_SHELF) {
    DrawBrackets(shelf, frame);
  } else if (shelf.style() == Shelf::STYLE_CUBBY || (shelf.sides() && !rack)) {
    DrawUprights(shelf, {thickness, shelf.depth()}, top, frame);
    x = Around(0, shelf.width() - 2 * thickness);
  } else {
    const double post = std::max(0.025, 1.5 * thickness);
    DrawUprights(shelf, {post, post}, top - kSetBack, frame);
    x = Around(0, shelf.width() - 2 * kSetBack);
  }
  if (shelf.style() > Shelf::STYLE_WALL_SHELF && !rack) {
    DrawCase(shelf, x, sketch);
  }
  const double board = rack ? std::max(0.02, 0.8 * thickness) : thickness;
  for (int row = 1; row <= shelf.rows(); ++row) {
    sketch.Block(
        x, Around(shelf.height() * row / shelf.rows() + thickness / 2, board),
        Around(0, shelf.depth() - 2 * kSetBack));
  }
  if (!rack || !shelf.back()) return;
  const double rail = std::max(0.015, 0.6 * thickness);
  for (const double y : {board, top - board}) {
    frame.Block(x, Around(y, rail),
                Around((rail - shelf.depth()) / 2 + kSetBack, rail));
  }
}

struct ShelfSystem {
  static constexpr std::string_view kName = "shelf.build";
  using Query = List<Shelf>;
  using Reads = List<Own<Shelf>, Own<v1::Transform>, OfParent<Storey>,
                     OfParent<Ground>, Nearby<SlabFloor>>;
  using Writes = List<Placement, Parts, Occupancy>;

  static void BuildNode(NodeContext<ShelfSystem>& node) noexcept {
    const Shelf& shelf = *node.Get<Shelf>();
    const Vec2 size = {shelf.width(), shelf.depth()};
    node.Set(StandingOnFloor(node, size, shelf.support()));
    node.Set(Occupancy{
        {{Rectangle({}, size), {0, shelf.height() + shelf.thickness()}}}});
    CheckUnits(node, "shelf.width", shelf.width(), 1, 50);
    SetSharedSketch(node, shelf, kBoards,
                    [&](const Sketch& sketch) { DrawShelf(shelf, sketch); });
  }
};

Takeoff MeasureShelf(const NodeView& node) {
  return {node.Get<Shelf>()->width()};
}

}  // namespace

void AddShelves(Plugin& plugin) {
  plugin.AddKind<Shelf>(
      HoldingAnything(),
      {{kBoards, "#ffffff"}, {kUprights, "#ffffff"}, {kBackPanel, "#ffffff"}});
  plugin.AddSystem<ShelfSystem>();
  plugin.Describe<Shelf>({.category = Traits::Class::kFurnishing,
                          .ifc_class = "IfcFurniture",
                          .ifc_type = "SHELF",
                          .solids_overlap = true,
                          .measure = MeasureShelf,
                          .draw = DrawOutline});
}

}  // namespace lintel
