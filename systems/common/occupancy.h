#ifndef LINTEL_SYSTEMS_COMMON_OCCUPANCY_H_
#define LINTEL_SYSTEMS_COMMON_OCCUPANCY_H_

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/polygon.h"

namespace lintel {

// An upright prism.
struct Block {
  friend bool operator==(const Block&, const Block&) = default;

  // The prism's outline in plan, which is convex.
  Ring plan;
  Interval y;
};

// A triangle of a roof.
struct RoofFacet {
  friend bool operator==(const RoofFacet&, const RoofFacet&) = default;

  std::array<Vec3, 3> corners;
  bool shingled;
};

// The space that a node takes up, or must have clear. Clash detection and the
// `fit` query see a node through this component, and a wall also through its
// WallAxis.
struct Occupancy {
  static constexpr std::string_view kName = "_Occupancy";

  // The role decides what the node may share its space with, and names its
  // clashes. Of two nodes on one level, the later in this order is warned.
  enum class Role {
    kSlab,
    kRoof,
    kWall,
    kColumn,
    kChimney,
    kBeam,
    kStair,
    kItem,
    kOpening,
    kSwing
  };
  // What an item is for, where that lets it share space.
  enum class Use { kOther, kTable, kSeat, kRecessed };

  // Space that one of the node's children needs clear, such as a doorway.
  struct Clearance {
    friend bool operator==(const Clearance&, const Clearance&) = default;

    std::string child;
    std::vector<Block> blocks;
  };

  friend bool operator==(const Occupancy&, const Occupancy&) = default;

  std::vector<Block> blocks;
  Role role = Role::kItem;
  Use use = Use::kOther;
  // The triangles of a roof, which has no blocks.
  std::vector<RoofFacet> facets;
  std::vector<Clearance> clearances;
  // True if the blocks are in the frame of the node's level, and not in its
  // own.
  bool in_level_frame = false;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_OCCUPANCY_H_
