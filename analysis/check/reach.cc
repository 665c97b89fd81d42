#include "analysis/check/reach.h"

#include <algorithm>
#include <cmath>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/work.h"

namespace lintel::check {
namespace {

// The open ground, which is one place.
using Ground = std::monostate;
// Somewhere that one can be. A node is a terrace's slab or an elevator.
using Place = std::variant<Ground, const PlacedRoom*, const PlacedNode*>;

// The ways between places.
class Ways {
 public:
  explicit Ways(const Survey& survey) : survey_(survey) {
    for (const PlacedPart& part : survey.parts) {
      if (part.node().counted_as() == "slab") {
        slabs_[part.node().handle] = &part;
      }
    }
  }

  void Join(Place a, Place b) {
    next_[a].push_back(b);
    next_[b].push_back(a);
  }

  // Returns the place outside whose floor is about at `point`: the ground, or a
  // terrace. Where there is only air, it is `from`, which then leads nowhere.
  Place OutsideAt(const Vec3& point, const PlacedNode& from) {
    constexpr double kStep = 0.5;
    if (std::abs(point.y - TerrainAt(point)) < Survey::kNearGround) {
      return Ground();
    }
    const auto hit = survey_.Cast(point + Vec3{0, kStep, 0}, {0, -1, 0});
    const auto slab = hit && hit->distance < 2 * kStep
                          ? slabs_.find(hit->node->node->handle)
                          : slabs_.end();
    if (slab == slabs_.end()) return &from;
    const PlacedPart& terrace = *slab->second;
    if (next_.contains(terrace.owner)) return terrace.owner;
    for (const PlacedPart* other : terraces_) {
      if (other->bounds.Grown(kStep / 2).Touches(terrace.bounds)) {
        Join(other->owner, terrace.owner);
      }
    }
    terraces_.push_back(&terrace);
    return terrace.owner;
  }

  // Returns where a stair leads to from the tread at one end. `before` is the
  // tread next to that.
  Place Beyond(const Stair& stair, const Stair::Tread& end,
               const Stair::Tread& before) {
    const PlacedRoom* const room = survey_.rooms.At(end.middle);
    if (room != nullptr &&
        end.middle.y <= room->floor + room->node->room().clear_height()) {
      return room;
    }
    // A landing may lead off to either side.
    const Vec2 ahead = Normalized(InPlan(end.middle - before.middle));
    for (const Vec2 direction : {ahead, Left(ahead), -Left(ahead)}) {
      const Place place =
          OutsideAt(end.middle + AtHeight(direction * 0.7, 0), *stair.node);
      if (place != Place(stair.node)) return place;
    }
    return stair.node;
  }

  absl::flat_hash_set<Place> Reached() {
    absl::flat_hash_set<Place> reached = {Ground()};
    for (std::vector<Place> open = {Ground()}; !open.empty();) {
      const Place place = open.back();
      open.pop_back();
      for (const Place next : next_[place]) {
        if (reached.insert(next).second) open.push_back(next);
      }
    }
    return reached;
  }

 private:
  double TerrainAt(const Vec3& point) const {
    constexpr double kAbove = 1000;
    const World& world = survey_.model.snapshot->world();
    const auto hit = survey_.model.snapshot->Get<RayIndex>().Cast(
        {point + Vec3{0, kAbove, 0}, {0, -1, 0}}, [&](Handle node) {
          const Traits& traits = ModelNode::TraitsOf(world, node);
          return traits.category == Traits::Class::kSite ||
                 traits.name == "site";
        });
    return hit ? point.y + kAbove - hit->distance : survey_.ground;
  }

  const Survey& survey_;
  absl::flat_hash_map<Handle, const PlacedPart*> slabs_;
  // The slabs that a door or a stair leads to.
  std::vector<const PlacedPart*> terraces_;
  absl::flat_hash_map<Place, std::vector<Place>> next_;
};

// An elevator serves the rooms that its shaft is in or beside, as high as it
// reaches.
void AddElevators(const Survey& survey, Ways& ways) {
  for (const PlacedPart& part : survey.parts) {
    if (part.node().counted_as() != "elevator") continue;
    for (const PlacedRoom& room : survey.rooms.rooms()) {
      const Box reach = part.bounds.plan().Grown(0.3);
      if (room.floor > part.bounds.min.y - Survey::kNearGround &&
          room.floor < part.bounds.max.y &&
          reach.Touches(BoundsOf(room.shape.outline)) &&
          Overlap(Rectangle(reach.centre(), reach.size()),
                  room.shape.outline)) {
        ways.Join(part.owner, &room);
      }
    }
  }
}

// A hatch, which is low or far above the floor, is no way in.
void AddDoor(const Survey& survey, const PlacedNode& door, Ways& ways) {
  constexpr double kLowestHead = 1.5;
  constexpr double kHighestSill = 0.6;
  const auto [room, other] = survey.rooms.Beside(door);
  if (room == nullptr) return;
  const Doorway doorway = survey.DoorwayOf(door, *room);
  const double floor =
      other != nullptr ? std::max(room->floor, other->floor) : room->floor;
  if (doorway.heights.from > floor + kHighestSill ||
      doorway.heights.to < floor + kLowestHead) {
    return;
  }
  const Vec3 outside = AtHeight(doorway.middle - doorway.inward * 0.5, floor);
  ways.Join(room, other != nullptr ? other : ways.OutsideAt(outside, door));
}

}  // namespace

void CheckReach(absl::Span<const Stair> stairs, Survey& survey) {
  Ways ways(survey);
  for (const PlacedNode& door : survey.nodes) {
    if (IsOpening(door, "door") && !Work::Halted()) AddDoor(survey, door, ways);
  }
  for (const std::vector<const PlacedRoom*>& space : survey.spaces) {
    for (const PlacedRoom* room : space) ways.Join(space.front(), room);
  }
  for (const Stair& stair : stairs) {
    const std::vector<Stair::Tread>& treads = stair.treads;
    ways.Join(ways.Beyond(stair, treads[0], treads[1]),
              ways.Beyond(stair, treads.back(), treads.end()[-2]));
  }
  AddElevators(survey, ways);
  const absl::flat_hash_set<Place> reached = ways.Reached();
  for (const PlacedRoom& room : survey.rooms.rooms()) {
    if (reached.contains(&room) || !IsUsable(room)) continue;
    survey.Add("room-unreachable", {room.id()}, 0, 1, "",
               "it has $0 ways in from outside, and needs $1",
               "give it a door to outside or to a room that can be reached, or "
               "give its level a stair");
  }
}

}  // namespace lintel::check
