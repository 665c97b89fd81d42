#include "systems/room/room.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "kernel/schedule/nursery.h"
#include "systems/common/convert.h"
#include "systems/common/kinds.h"
#include "systems/room/finder.h"
#include "systems/wall/footprint.h"

namespace lintel {
namespace {

std::string NameOf(std::string_view role, uint64_t key) {
  return absl::StrCat(role, "-", absl::Hex(key, absl::kZeroPad12));
}

template <typename Surface>
void Follow(const v1::Room& room, Surface& surface) {
  *surface.mutable_outline() = room.outline();
  *surface.mutable_holes() = room.holes();
}

struct NamedArea {
  std::string_view name;
  Ring outline;
};

struct FindSystem {
  static constexpr std::string_view kName = "room.find";
  using Query = List<v1::Level>;
  using Reads =
      List<Own<v1::Level>, Global<v1::RoomOptions>, Global<v1::Options>,
           OfChildren<v1::Zone>, Nearby<WallAxis>, Named<WallFootprint>,
           Named<Cutout>, Named<v1::Node>>;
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

  // Smallest first.
  static std::vector<NamedArea> ZonesOf(Node& node) {
    std::vector<NamedArea> zones;
    for (const auto& zone : node.GetChildren<v1::Zone>()) {
      const v1::Node* const child = node.GetNamed<v1::Node>(zone.id);
      if (child->name().empty()) continue;
      zones.push_back(
          {child->name(), PlacedInPlan(ToRing(child->zone().outline()),
                                       ToTransform(&child->transform()))});
    }
    std::ranges::sort(zones, {}, [](const NamedArea& zone) {
      return std::pair(std::abs(SignedArea(zone.outline)), zone.name);
    });
    return zones;
  }

  static void Spawn(Node& node, const FoundRoom& found,
                    absl::Span<const NamedArea> zones) {
    const auto& [key, room] = found;
    const auto spawn = [&](std::string_view role, int place, auto fill) {
      v1::Node child;
      child.set_id(NameOf(role, key));
      fill(child);
      node.Spawn(4 * key + place, std::move(child));
    };
    spawn("room", 0, [&](v1::Node& child) {
      *child.mutable_room() = room;
      const auto zone = std::ranges::find_if(zones, [&](const NamedArea& each) {
        return Encloses(each.outline, ToVec2(room.centre()));
      });
      if (zone != zones.end()) child.set_name(zone->name);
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

  void Update(Context<FindSystem>& ctx) noexcept {
    ctx.ForEach([](Node& node) {
      const v1::Level& level = *node.Get<v1::Level>();
      if (!node.HasGlobal<v1::RoomOptions>() && !level.room_floors() &&
          !level.room_ceilings()) {
        return;
      }
      Floor floor = FindRooms(
          WallsOf(node), node.GetGlobal<v1::Options>().junction_tolerance());
      const std::vector<NamedArea> zones = ZonesOf(node);
      for (const FoundRoom& found : floor.rooms) Spawn(node, found, zones);
      node.Set(std::move(floor.layout));
    });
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
