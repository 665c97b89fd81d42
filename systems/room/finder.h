#ifndef LINTEL_SYSTEMS_ROOM_FINDER_H_
#define LINTEL_SYSTEMS_ROOM_FINDER_H_

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lintel/v1/rooms.pb.h"
#include "systems/wall/components.h"

namespace lintel {

// What FindRooms needs to know of a wall.
struct RoomWall {
  struct Opening {
    std::string_view id;
    bool is_door;
    // The distance along the wall from its start to the opening's middle.
    double station;
  };

  std::string_view id;
  const WallAxis* axis;
  // The wall's footprint, in the level's plan.
  Ring footprint;
  std::vector<Opening> openings;
};

// A zone that has a name.
struct RoomZone {
  std::string_view id;
  std::string_view name;
  // The zone's outline, in the level's plan.
  Ring outline;
};

// All that rooms are found from. Each list is in order of id.
struct FloorPlan {
  std::vector<RoomWall> walls;
  // The convex outlines of columns, and of the pieces of walls that are meshes.
  std::vector<RingView> columns;
  std::vector<RoomZone> zones;
  // The distance within which the ends of walls meet, in metres.
  double tolerance;
};

// A room, with the name of its zone if it has one.
struct FoundRoom {
  // Identifies the room across edits. It is a hash of the wall faces around the
  // room, less those of walls that end within it, and of its zone if zones
  // divide the space.
  uint64_t key;
  v1::Room room;
  std::string_view name;
};

// What a level's doors connect, and which wall faces are outside. A door has
// the key of the room on each side of it, or zero for the outside.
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
  static constexpr bool kIsGeometry = true;

  friend bool operator==(const Layout&, const Layout&) = default;

  // The doors are in order of id, and the faces in order of their walls' ids.
  std::vector<Door> doors;
  std::vector<Face> outside;
};

// The rooms of one level, and how they connect.
struct Floor {
  // Removes the rooms with these keys. Their faces and doors are then outside.
  void MakeOutside(const std::set<uint64_t>& keys);

  std::vector<FoundRoom> rooms;
  Layout layout;
};

// Returns the rooms that the walls enclose. Walls are joined where they cross,
// where an end lies within another wall, where ends are within the tolerance,
// and by a column that touches both. A space under 0.1 square metres, or under
// 0.1 m in mean width, is no room. Of a space that the thickness of walls or
// columns cuts in pieces, only the largest is kept. Keys are distinct, and from
// 1 to 2^47. The rooms have no heights yet.
Floor FindRooms(const FloorPlan& plan);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOM_FINDER_H_
