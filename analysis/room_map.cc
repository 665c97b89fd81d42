#include "analysis/room_map.h"

#include <algorithm>
#include <utility>

#include "analysis/rooms.h"
#include "kernel/geometry/box3.h"
#include "systems/common/convert.h"

namespace lintel {
namespace {

// A floor is under a point that is at most this far below it, in metres.
constexpr double kStep = 0.3;

Box3 OwnBoundsOf(const ModelNode& node) {
  Box3 bounds;
  for (const Part& part : node.parts.list) {
    for (const auto& point : part.mesh->positions) {
      bounds.Add(part.transform.Apply(ToVec3(point)));
    }
  }
  return bounds;
}

}  // namespace

RoomMap::RoomMap(const Model& model, const std::deque<PlacedNode>& nodes) {
  for (const PlacedNode& level : nodes) {
    if (level.level != &level || level.node->carrier) continue;
    for (const v1::Node* node : RoomsOn(model, *level.node)) {
      const v1::Room& room = node->room();
      Shape shape = ToShape(room.outline(), room.holes());
      shape.outline = Placed(level.world, std::move(shape.outline));
      for (Ring& hole : shape.holes) {
        hole = Placed(level.world, std::move(hole));
      }
      index_.Insert(BoundsOf(shape.outline), rooms_.size());
      for (const auto* ids : {&room.doors(), &room.windows()}) {
        for (const std::string& id : *ids) {
          by_opening_[id].push_back(rooms_.size());
        }
      }
      rooms_.push_back({node, &level, std::move(shape),
                        level.world.Apply({0, room.floor_elevation(), 0}).y});
    }
  }
}

// A room's clear height is a mean, so under a roof it reaches up to twice that.
const PlacedRoom* RoomMap::At(const Vec3& point) const {
  const PlacedRoom* found = nullptr;
  for (const uint32_t i : index_.Find({InPlan(point), InPlan(point)})) {
    const PlacedRoom& room = rooms_[i];
    if (room.floor > point.y + kStep ||
        (found != nullptr && room.floor <= found->floor)) {
      continue;
    }
    if (Covers(room.shape, InPlan(point), 1e-3)) found = &room;
  }
  const bool is_over =
      found != nullptr &&
      point.y > found->floor + 2 * found->node->room().clear_height();
  return is_over ? nullptr : found;
}

// A mesh is in no wall, so its rooms are found by their place.
std::array<const PlacedRoom*, 2> RoomMap::Beside(
    const PlacedNode& opening) const {
  std::array<const PlacedRoom*, 2> sides = {};
  if (const auto listed = by_opening_.find(opening.node->look().id());
      listed != by_opening_.end() && !opening.node->derived) {
    for (size_t i = 0; i < std::min<size_t>(listed->second.size(), 2); ++i) {
      sides[i] = &rooms_[listed->second[i]];
    }
    return sides;
  }
  const Vec3 across = AtHeight(AcrossOf(opening) * 0.5, 0);
  sides = {At(MiddleOf(opening) + across), At(MiddleOf(opening) - across)};
  if (sides[0] == nullptr) std::swap(sides[0], sides[1]);
  return sides;
}

std::vector<const PlacedRoom*> RoomMap::OpenTo(const PlacedRoom& room) const {
  constexpr double kThinnestWall = 0.02;
  std::vector<const PlacedRoom*> others;
  for (const uint32_t i :
       index_.Find(BoundsOf(room.shape.outline).Grown(kThinnestWall))) {
    const PlacedRoom& other = rooms_[i];
    if (&other == &room || other.level != room.level) continue;
    double shared = 0;
    ForEachEdge(room.shape.outline, [&](Vec2 from, Vec2 to) {
      for (const Interval part :
           CoveredFractions(other.shape, from, to, kThinnestWall / 2)) {
        shared += part.length() * Distance(from, to);
      }
    });
    if (shared > 0.3) others.push_back(&other);
  }
  return others;
}

Vec2 AcrossOf(const PlacedNode& opening) {
  const Vec3 size = OwnBoundsOf(*opening.node).size();
  const bool is_turned = opening.node->look().has_element() && size.x < size.z;
  return Normalized(InPlan(opening.world.axes[is_turned ? 0 : 2]));
}

Vec3 MiddleOf(const PlacedNode& placed) {
  if (placed.node->look().has_door() || placed.node->look().has_window()) {
    return placed.world.origin;
  }
  const Box3 bounds = OwnBoundsOf(*placed.node);
  return placed.world.Apply(bounds.empty() ? Vec3() : bounds.centre());
}

}  // namespace lintel
