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
#include "systems/room/attic.h"
#include "systems/room/enclosure.h"
#include "systems/room/finder.h"
#include "systems/wall/footprint.h"
#include "systems/wall/roofline.h"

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
           Nearby<RoofSolid>, Nearby<RoofJoint>, Named<RoofCutout>,
           Own<LevelRoofs>, Nearby<WallInRoof>, Nearby<TallWall>,
           Named<WallRoofline>, Named<WallAxis>, Nearby<RoomBoundary>>;
  using Writes = List<Layout, Offspring>;
  using Node = NodeContext<FindSystem>;

  // Returns a wall with those of its openings that are at `heights`.
  static RoomWall WallOf(Node& node, std::string_view id, const WallAxis& axis,
                         Interval heights) {
    RoomWall wall = {id, &axis, node.GetNamed<WallFootprint>(id)->InPlan(axis)};
    for (const auto& [child, rank] : node.GetChildrenOfNamed(id)) {
      const Cutout* const cutout = node.GetNamed<Cutout>(child->id());
      if (cutout == nullptr || !IsWithin(*cutout, heights)) continue;
      wall.openings.push_back(
          {child->id(), IsDoor(*child), BoundsOf(cutout->profile).centre().x});
    }
    return wall;
  }

  static std::vector<RoomWall> WallsOf(Node& node) {
    const Storey& storey = node.GetParent<Stack>()->levels.at(node.id()).storey;
    std::vector<RoomWall> walls;
    for (const auto& [id, axis] :
         node.GetNearby<WallAxis>(node.id(), kEverywhere)) {
      const WallSpan* const span = node.GetNamed<WallSpan>(id);
      if (IsOverhead(span, storey)) continue;
      walls.push_back(
          WallOf(node, id, *axis,
                 OwnStoreyOf(span, node.GetNamed<WallRoofline>(id), storey)));
    }
    return walls;
  }

  // Returns the ids of a level's walls that may rise into a higher one.
  static std::set<std::string_view> TallWallsOn(Node& node,
                                                std::string_view level) {
    std::set<std::string_view> ids;
    for (const auto& wall : node.GetNearby<WallInRoof>(level, kEverywhere)) {
      ids.insert(wall.id);
    }
    for (const auto& wall : node.GetNearby<TallWall>(level, kEverywhere)) {
      ids.insert(wall.id);
    }
    return ids;
  }

  // Adds the walls of lower levels that rise through this one.
  static void AddRisenWalls(Node& node, std::vector<RoomWall>& walls) {
    const Stack& stack = *node.GetParent<Stack>();
    const Stack::Entry& own = stack.levels.at(node.id());
    if (walls.empty() && !node.Get<v1::Level>()->room_floors() &&
        node.GetNearby<SlabPlan>(node.id(), kEverywhere).empty()) {
      return;
    }
    for (std::string_view level = own.storey.below; !level.empty();
         level = stack.levels.at(level).storey.below) {
      const double lift = own.elevation - stack.levels.at(level).elevation;
      for (const std::string_view id : TallWallsOn(node, level)) {
        const WallSpan* const span = node.GetNamed<WallSpan>(id);
        const WallRoofline* const roofline = node.GetNamed<WallRoofline>(id);
        const double floor = lift - span->base;
        if (floor + kLowestRoom < 0 || !RisesPast(span, roofline, floor)) {
          continue;
        }
        const double next = floor + own.storey.floor_to_floor;
        const bool goes_on =
            !own.storey.above.empty() && RisesPast(span, roofline, next);
        walls.push_back(WallOf(node, id, *node.GetNamed<WallAxis>(id),
                               {floor, goes_on ? next : Box::kFar}));
      }
    }
  }

  static FloorPlan PlanOf(Node& node, AtticWalls& attic) {
    FloorPlan plan = {
        .walls = WallsOf(node),
        .tolerance = node.GetGlobal<v1::Options>().junction_tolerance()};
    const size_t own = plan.walls.size();
    AddRisenWalls(node, plan.walls);
    AtticFinder(node, attic, plan).AddRoofs();
    if (plan.walls.size() > own) {
      std::ranges::stable_sort(plan.walls, {}, &RoomWall::id);
    }
    for (const auto& column :
         node.GetNearby<ColumnPlan>(node.id(), kEverywhere)) {
      plan.columns.emplace_back(column->outline);
    }
    for (const auto& element :
         node.GetNearby<RoomBoundary>(node.id(), kEverywhere)) {
      plan.columns.insert(plan.columns.end(), element->uprights.begin(),
                          element->uprights.end());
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

  // Gives a room its heights and its usable area. Returns false if it has room
  // to stand nowhere.
  static bool MeasureHeights(Node& node, const Enclosure<Node>& enclosure,
                             double floor, v1::Room& room) {
    const LowerEnvelope tops = enclosure.Tops(floor);
    const auto share_above = [&](double height) {
      return tops.ShareAbove(floor + height - 1e-9, enclosure.Head());
    };
    room.set_floor_elevation(floor);
    room.set_clear_height(
        Tidy(std::max(tops.MeanHeight(enclosure.Head()) - floor, 0.0)));
    room.set_volume(room.area() * room.clear_height());
    room.set_usable_area(
        room.area() *
        share_above(node.GetGlobal<v1::RoomOptions>().usable_height()));
    return room.clear_height() >= kLowestRoom || share_above(kLowestRoom) > 0;
  }

  // Gives each room its heights, and returns the keys of those that are
  // outside. So are the low spaces under a roof's eaves.
  static std::set<uint64_t> Enclose(Node& node, const AtticWalls& attic,
                                    std::vector<FoundRoom>& rooms) {
    // Where floors or ceilings follow the rooms, they cannot also decide them.
    const v1::Level& level = *node.Get<v1::Level>();
    const bool all_inside = level.room_floors() || level.room_ceilings();
    bool any_floor = false;
    std::set<uint64_t> open;
    std::set<uint64_t> low;
    for (auto& [key, room, name] : rooms) {
      if (node.halted()) break;
      const Enclosure enclosure(node, room);
      const std::optional<double> floor = enclosure.Floor();
      any_floor |= floor.has_value();
      const bool in_roof = attic.Bound(room);
      if (!floor && !all_inside && (in_roof || !enclosure.IsCovered())) {
        open.insert(key);
      }
      const double elevation = floor.value_or(enclosure.Foot());
      if (!MeasureHeights(node, enclosure, elevation, room) && in_roof &&
          !all_inside) {
        low.insert(key);
      }
    }
    if (any_floor) low.merge(open);
    return low;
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
    AtticWalls attic;
    Floor floor = FindRooms(PlanOf(node, attic));
    floor.MakeOutside(Enclose(node, attic, floor.rooms));
    std::erase_if(floor.layout.outside,
                  [&](const Layout::Face& face) { return attic.Has(face); });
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
