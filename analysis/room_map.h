#ifndef LINTEL_ANALYSIS_ROOM_MAP_H_
#define LINTEL_ANALYSIS_ROOM_MAP_H_

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/placed.h"
#include "kernel/geometry/box_index.h"

namespace lintel {

// A room of a visible level, in the world.
struct PlacedRoom {
  // Returns the id of the zone that names it, which a client can edit, or else
  // its own.
  const std::string& id() const {
    return node->room().zone().empty() ? node->id() : node->room().zone();
  }

  const v1::Node* node;
  const PlacedNode* level;
  Shape shape;
  // The height of its floor.
  double floor;
};

// Finds the room that a point of the world is in. Thread-safe.
class RoomMap {
 public:
  // BuildRooms must have succeeded. `nodes` must outlive this.
  RoomMap(const Model& model, const std::deque<PlacedNode>& nodes);

  const std::vector<PlacedRoom>& rooms() const { return rooms_; }

  // Returns the room with the highest floor that is under the point, unless the
  // point is over that room's top, or null.
  const PlacedRoom* At(const Vec3& point) const;
  // Returns the rooms on the two sides of a door or a window. Null stands for
  // outside.
  std::array<const PlacedRoom*, 2> Beside(const PlacedNode& opening) const;
  // Returns the rooms that `room` runs into with no wall between, as in an open
  // plan.
  std::vector<const PlacedRoom*> OpenTo(const PlacedRoom& room) const;

 private:
  std::vector<PlacedRoom> rooms_;
  BoxIndex index_;
  // The rooms that list each door and window, by its id.
  absl::flat_hash_map<std::string_view, std::vector<uint32_t>> by_opening_;
};

// True for a door or a window, or for a bare hole that stands for one.
inline bool IsOpening(const PlacedNode& placed, std::string_view kind) {
  return placed.node->counted_as() == kind && !placed.node->carrier;
}

// Returns a unit vector that passes through a door or a window.
Vec2 AcrossOf(const PlacedNode& opening);

// Returns the middle of a node's own meshes, or its origin if it has none. For
// a door or a window of Lintel's own kinds, it is the middle of the hole.
Vec3 MiddleOf(const PlacedNode& placed);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_ROOM_MAP_H_
