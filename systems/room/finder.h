#ifndef LINTEL_SYSTEMS_ROOM_FINDER_H_
#define LINTEL_SYSTEMS_ROOM_FINDER_H_

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/types/span.h"
#include "lintel/v1/rooms.pb.h"
#include "systems/wall/components.h"

namespace lintel {

// What the finding of rooms needs of a wall.
struct RoomWall {
  struct Opening {
    std::string_view id;
    bool is_door;
    double station;
  };

  std::string_view id;
  const WallAxis* axis;
  // In the level's plan.
  Ring footprint;
  std::vector<Opening> openings;
};

// A zone that has a name.
struct RoomZone {
  std::string_view id;
  std::string_view name;
  // In the level's plan.
  Ring outline;
};

// All that rooms are found from. Each list is in order of id.
struct FloorPlan {
  std::vector<RoomWall> walls;
  // The columns' outlines.
  std::vector<RingView> columns;
  std::vector<RoomZone> zones;
  double tolerance;
};

struct FoundRoom {
  // Of the faces around it, but for those of walls that end within it.
  uint64_t key;
  v1::Room room;
  std::string_view name;
};

// A level's rooms by their keys. Zero stands for the outside.
struct Layout {
  struct Door {
    friend bool operator==(const Door&, const Door&) = default;

    std::string id;
    uint64_t front = 0;
    uint64_t back = 0;
  };
  struct Face {
    friend auto operator<=>(const Face&, const Face&) = default;

    std::string wall;
    bool front;
  };
  static constexpr std::string_view kName = "_Layout";

  friend bool operator==(const Layout&, const Layout&) = default;

  // Both in order of id.
  std::vector<Door> doors;
  std::vector<Face> outside;
};

struct Floor {
  // Removes the rooms with these keys. Their faces and doors are then outside.
  void MakeOutside(const std::set<uint64_t>& keys);

  std::vector<FoundRoom> rooms;
  Layout layout;
};

// Walls are joined where they cross, where an end lies within another, where
// ends are within the tolerance, and by a column that touches both. Keys are
// distinct, and from 1 to 2^47. The rooms have no heights yet.
Floor FindRooms(const FloorPlan& plan);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOM_FINDER_H_
