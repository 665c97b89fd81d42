#include "systems/common/traits.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "systems/common/occupancy.h"
#include "systems/item/asset.h"
#include "systems/item/item.h"

namespace lintel {

namespace {

// Writes an item's name in its rectangle, if it fits.
void DrawName(const NodeInPlan& placed, const PlanSheet& sheet) {
  constexpr double kSize = 1.5;
  const v1::Node& node = placed.view.authored();
  const Vec3 size = SizeOf(node.item());
  const Box box = BoundsOf(Placed(
      placed.placement, Rectangle(InPlan(FootOf(node.item())), InPlan(size))));
  const double length = sheet.Paper(0.62 * kSize * (node.name().size() + 1));
  const bool upright = length > box.size().x;
  if (length < std::max(size.x, size.z) &&
      sheet.Paper(2 * kSize) < std::min(size.x, size.z)) {
    const Vec2 baseline =
        (upright ? Vec2{1, 0} : Vec2{0, 1}) * sheet.Paper(0.35 * kSize);
    sheet.Text(node.name(), box.centre() + baseline,
               {.size = kSize, .upright = upright});
  }
}

// Draws an item's rectangle, unless the item is above the plan's cut. An item
// in a wall, such as a door, is left for the wall to draw.
void DrawItem(const NodeInPlan& placed, const PlanSheet& sheet) {
  const v1::Item& item = placed.view.authored().item();
  if (placed.placement.origin.y > PlanSheet::kCutHeight ||
      item.mount() == v1::Item::MOUNT_IN_WALL) {
    return;
  }
  sheet.Begin("item", placed.id);
  sheet.Polygon({Placed(placed.placement,
                        Rectangle(InPlan(FootOf(item)), InPlan(SizeOf(item))))},
                {.stroke = "#888", .width = 0.12});
  DrawName(placed, sheet);
  sheet.End();
}

TypeKey TypeOfItem(const NodeView& item) {
  return {.product = item.Get<v1::Item>()->asset().id()};
}

// Returns what an item is for. Tables and seats are recognised by a word in the
// node's name or id, or in its asset's id or category.
Occupancy::Use UseOf(const v1::Node& item) {
  if (item.item().mount() == v1::Item::MOUNT_IN_CEILING) {
    return Occupancy::Use::kRecessed;
  }
  const v1::Asset& asset = item.item().asset();
  std::string text;
  char before = ' ';
  for (const char letter : absl::StrCat(item.name(), " ", asset.id(), " ",
                                        asset.category(), " ", item.id())) {
    if (absl::ascii_islower(before) && absl::ascii_isupper(letter)) text += ' ';
    text += absl::ascii_tolower(letter);
    before = letter;
  }
  // A "desk chair" is a seat.
  Occupancy::Use use = Occupancy::Use::kOther;
  for (const std::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(" -_./0123456789"))) {
    if (word == "chair" || word == "stool" || word == "bench") {
      return Occupancy::Use::kSeat;
    }
    if (word == "table" || word == "desk") use = Occupancy::Use::kTable;
  }
  return use;
}

struct ItemSpaceSystem {
  static constexpr std::string_view kName = "item.space";
  using Query = List<v1::Item, When<v1::ClashOptions>>;
  using Reads = List<Named<v1::Node>>;
  using Writes = List<Occupancy>;

  static void BuildNode(NodeContext<ItemSpaceSystem>& node) noexcept {
    // An item lower than this, in metres, such as a rug, takes up no space,
    // because other things stand on it.
    constexpr double kFlat = 0.07;
    const v1::Node& whole = *node.GetNamed<v1::Node>(node.id());
    const v1::Item& item = whole.item();
    const Vec3 size = SizeOf(item);
    if (size.y < kFlat && item.mount() == v1::Item::MOUNT_UNSPECIFIED) return;
    node.Set(
        Occupancy{.blocks = {{Rectangle(InPlan(FootOf(item)), InPlan(size)),
                              {0, size.y}}},
                  .use = UseOf(whole)});
  }
};

}  // namespace

void DescribeItems(Plugin& plugin) {
  plugin.Describe<v1::Item>({.category = Traits::Class::kFurnishing,
                             .ifc_class = "IfcFurniture",
                             .type_key = TypeOfItem,
                             .draw = DrawItem});
  plugin.AddSystem<ItemSpaceSystem>();
}

}  // namespace lintel
