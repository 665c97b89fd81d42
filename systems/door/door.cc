#include "systems/door/door.h"

#include <algorithm>
#include <utility>

#include "systems/common/kinds.h"
#include "systems/common/occupancy.h"
#include "systems/common/traits.h"
#include "systems/door/doorway.h"
#include "systems/door/leaf.h"
#include "systems/door/swing.h"
#include "systems/opening/joinery.h"
#include "systems/opening/profile.h"
#include "systems/opening/traits.h"

namespace lintel {
namespace {

struct Mechanism {
  void (*add)(const Doorway&, Assembly&);
  // True if the frame follows an arched or rounded hole.
  bool shaped;
};

Mechanism MechanismOf(const v1::Door& door) {
  switch (door.type()) {
    case v1::Door::TYPE_SLIDING:
      return {AddSliding, false};
    case v1::Door::TYPE_POCKET:
      return {AddPocket, false};
    case v1::Door::TYPE_BARN:
      return {AddBarn, false};
    case v1::Door::TYPE_FOLDING:
      return {AddFolding, false};
    case v1::Door::TYPE_GARAGE_SECTIONAL:
      return {AddSectional, true};
    case v1::Door::TYPE_GARAGE_ROLLUP:
      return {AddRollUp, true};
    case v1::Door::TYPE_GARAGE_TILTUP:
      return {AddTiltUp, true};
    default:
      return {AddSwinging, true};
  }
}

struct MeshSystem {
  static constexpr std::string_view kName = "door.mesh";
  using Query = List<v1::Door>;
  using Reads = List<Own<v1::Door>, Own<Openness>>;
  using Writes = List<Parts>;

  static void BuildNode(NodeContext<MeshSystem>& node) noexcept {
    const v1::Door& door = *node.Get<v1::Door>();
    if (!door.bare()) SetJoinery(node, door, BuildDoor);
  }
};

Usage PanesOf(const v1::Node& node) {
  Usage usage = {0, "door.rows"};
  for (const v1::LeafRow& row : node.door().rows()) {
    usage.amount += std::max(row.columns_size(), 1);
  }
  return usage;
}

// IFC names left and right as seen from the side that a door opens away from.
void NameOperation(const v1::Door& door, TypeKey& key) {
  key.turned = !door.swings_back();
  const auto is_left = [&](v1::Hand hand) {
    return (hand != v1::HAND_RIGHT) != key.turned;
  };
  const bool leftward = is_left(door.slides_to());
  switch (door.type()) {
    case v1::Door::TYPE_DOUBLE:
    case v1::Door::TYPE_FRENCH:
      key.operation = "DOUBLE_DOOR_SINGLE_SWING";
      break;
    case v1::Door::TYPE_SLIDING:
    case v1::Door::TYPE_POCKET:
    case v1::Door::TYPE_BARN:
      key.operation = leftward ? "SLIDING_TO_LEFT" : "SLIDING_TO_RIGHT";
      break;
    case v1::Door::TYPE_FOLDING:
      key.operation = leftward ? "FOLDING_TO_LEFT" : "FOLDING_TO_RIGHT";
      break;
    default:
      key.operation = IsGarageDoor(door)       ? "ROLLINGUP"
                      : is_left(door.hinges()) ? "SINGLE_SWING_LEFT"
                                               : "SINGLE_SWING_RIGHT";
  }
}

struct DoorSpaceSystem {
  static constexpr std::string_view kName = "door.space";
  using Query = List<v1::Door, When<v1::ClashOptions>>;
  using Reads = List<Own<v1::Door>>;
  using Writes = List<Occupancy>;

  static void BuildNode(NodeContext<DoorSpaceSystem>& node) noexcept {
    const v1::Door& door = *node.Get<v1::Door>();
    const Interval y = {-door.height() / 2,
                        door.height() / 2 - door.frame_width()};
    Occupancy space = {.role = Occupancy::Role::kSwing};
    for (const Swing& swing : SwingsOf(door)) {
      space.blocks.push_back({swing.Sector(), y});
    }
    node.Set(std::move(space));
  }
};

}  // namespace

Parts BuildDoor(const v1::Door& door, MeshPool& meshes) {
  const auto [add_leaves, shaped] = MechanismOf(door);
  const OpeningOutline outer =
      shaped ? OpeningOutline::Of(door)
             : OpeningOutline{{door.width(), door.height()}};
  // The frame has no member at the bottom.
  const double member = door.frame_width();
  OpeningOutline inner = outer.Shrunk(member);
  inner.size.y += member;
  Doorway way = {door};
  if (inner.size.x > 0 && inner.size.y > member) {
    way.outline = Translated({inner.Trace()}, {0, -member / 2}).outline;
    way.bounds = BoundsOf(way.outline);
  }

  Assembly parts(meshes, RecipeOf(door));
  parts.Add("frame", kFrameSlot, {}, [&](const Sketch& sketch) {
    sketch.Plate({outer.Trace(), {way.outline}}, Around(0, door.frame_depth()));
    if (!door.threshold() || way.outline.empty()) return;
    sketch.Block({0, way.bottom() + door.threshold_height() / 2, 0},
                 {way.width(), door.threshold_height(), door.frame_depth()});
  });
  if (std::min(way.width(), way.height()) > 0.001) add_leaves(way, parts);
  return std::move(parts).Finish();
}

Plugin DoorPlugin() {
  Plugin plugin("door");
  plugin.AddKind<v1::Door>(
      {.parents = OpeningParents(),
       .gauges = {{kMaxOpenings, OneOfItsParent}, {kMaxPanes, PanesOf}}},
      {{kFrameSlot, "#f4f2ec", 0.6},
       {kPanelSlot, "#f4f2ec", 0.6},
       {.slot = kHardwareSlot,
        .color = "#b9bcc0",
        .roughness = 0.3,
        .metalness = 0.8},
       kGlassDefault});
  plugin.AddSystem<MeshSystem>();
  plugin.Describe<v1::Door>(
      TraitsOfOpening<v1::Door, NameOperation>("IfcDoor", "DOOR"));
  plugin.AddSystem<DoorSpaceSystem>();
  return plugin;
}

}  // namespace lintel
