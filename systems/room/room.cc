#include "systems/room/room.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "absl/strings/str_cat.h"
#include "kernel/schedule/spawn_queue.h"
#include "systems/column/column.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/room/enclosure.h"
#include "systems/room/finder.h"
#include "systems/wall/footprint.h"

namespace lintel {
namespace {

std::string NameOf(std::string_view role, uint64_t key) {
  return absl::StrCat(role, "-", absl::Hex(key, absl::kZeroPad12));
}

// Rounds to a nanometre, so that a level ceiling's height reads as it was
// given.
double Tidy(double metres) { return std::round(metres * 1e9) / 1e9; }

template <typename Surface>
void Follow(const v1::Room& room, Surface& surface) {
  *surface.mutable_outline() = room.outline();
  *surface.mutable_holes() = room.holes();
}

struct FindSystem {
  static constexpr std::string_view kName = "room.find";
  using Query = List<v1::Level>;
  using Reads =
      List<Own<v1::Level>, Global<v1::RoomOptions>, Global<v1::Options>,
           OfChildren<v1::Zone>, Nearby<WallAxis>, Named<WallFootprint>,
           Named<WallSpan>, Named<Cutout>, Named<v1::Node>, Nearby<ColumnPlan>,
           OfParent<Stack>, Nearby<SlabPlan>, Nearby<CeilingPlan>,
           Nearby<RoofSolid>>;
  using Writes = List<Layout, Offspring>;
  using Node = NodeContext<FindSystem>;

  static std::vector<RoomWall::Opening> OpeningsOf(Node& node,
                                                   std::string_view wall) {
    std::vector<RoomWall::Opening> openings;
    for (const auto& [child, rank] : node.GetChildrenOfNamed(wall)) {
      const Cutout* const cutout = node.GetNamed<Cutout>(child->id());
      if (cutout == nullptr) continue;
      openings.push_back(
          {child->id(), IsDoor(*child), BoundsOf(cutout->profile).centre().x});
    }
    return openings;
  }

  static std::vector<RoomWall> WallsOf(Node& node) {
    std::vector<RoomWall> walls;
    for (const auto& [id, axis] :
         node.GetNearby<WallAxis>(node.id(), kEverywhere)) {
      walls.push_back({id, axis,
                       node.GetNamed<WallFootprint>(id)->InPlan(*axis),
                       OpeningsOf(node, id)});
    }
    return walls;
  }

  static FloorPlan PlanOf(Node& node) {
    FloorPlan plan = {
        .walls = WallsOf(node),
        .tolerance = node.GetGlobal<v1::Options>().junction_tolerance()};
    for (const auto& column :
         node.GetNearby<ColumnPlan>(node.id(), kEverywhere)) {
      plan.columns.emplace_back(column->outline);
    }
    for (const auto& zone : node.GetChildren<v1::Zone>()) {
      const v1::Node* const child = node.GetNamed<v1::Node>(zone.id);
      if (child->name().empty()) continue;
      plan.zones.push_back({zone.id, child->name(),
                            PlacedInPlan(ToRing(zone->outline()),
                                         ToTransform(&child->transform()))});
    }
    std::ranges::sort(plan.zones, {}, &RoomZone::id);
    return plan;
  }

  // Gives each room its heights, and returns the keys of those that are
  // outside.
  static std::set<uint64_t> Enclose(Node& node, std::vector<FoundRoom>& rooms) {
    // Where floors or ceilings follow the rooms, they cannot also decide them.
    const v1::Level& level = *node.Get<v1::Level>();
    const bool all_inside = level.room_floors() || level.room_ceilings();
    bool any_floor = false;
    std::set<uint64_t> open;
    for (auto& [key, room, name] : rooms) {
      if (node.halted()) break;
      const Enclosure enclosure(node, room);
      const std::optional<double> floor = enclosure.Floor();
      any_floor |= floor.has_value();
      if (!floor && !all_inside && !enclosure.IsCovered()) open.insert(key);
      const double elevation = floor.value_or(enclosure.Foot());
      room.set_floor_elevation(elevation);
      room.set_clear_height(
          Tidy(std::max(enclosure.MeanTop(elevation) - elevation, 0.0)));
      room.set_volume(room.area() * room.clear_height());
    }
    return any_floor ? open : std::set<uint64_t>();
  }

  static void Spawn(Node& node, const FoundRoom& found) {
    const auto& [key, room, name] = found;
    const auto spawn = [&](std::string_view role, int place, auto fill) {
      v1::Node child;
      child.set_id(NameOf(role, key));
      fill(child);
      node.Spawn(4 * key + place, std::move(child));
    };
    spawn("room", 0, [&](v1::Node& child) {
      *child.mutable_room() = room;
      if (!name.empty()) child.set_name(name);
    });
    const v1::Level& level = *node.Get<v1::Level>();
    if (level.room_floors()) {
      spawn("floor", 1,
            [&](v1::Node& child) { Follow(room, *child.mutable_slab()); });
    }
    if (level.room_ceilings()) {
      spawn("ceiling", 2,
            [&](v1::Node& child) { Follow(room, *child.mutable_ceiling()); });
    }
  }

  static void BuildNode(Node& node) noexcept {
    const v1::Level& level = *node.Get<v1::Level>();
    if (!node.HasGlobal<v1::RoomOptions>() && !level.room_floors() &&
        !level.room_ceilings()) {
      return;
    }
    Floor floor = FindRooms(PlanOf(node));
    floor.MakeOutside(Enclose(node, floor.rooms));
    for (const FoundRoom& found : floor.rooms) Spawn(node, found);
    node.Set(std::move(floor.layout));
  }
};

}  // namespace

std::string RoomId(std::string_view level, uint64_t key) {
  return DerivedId(level, NameOf("room", key));
}

Plugin RoomPlugin() {
  Plugin plugin("room");
  plugin.AddResource<v1::RoomOptions>();
  plugin.AddKind<v1::Room>({.parents = KindsOf<v1::Level>(), .derived = true});
  plugin.AddSystem<FindSystem>();
  return plugin;
}

}  // namespace lintel
