#ifndef LINTEL_SYSTEMS_COMMON_OCCUPANCY_H_
#define LINTEL_SYSTEMS_COMMON_OCCUPANCY_H_

#include <string_view>
#include <vector>

#include "kernel/geometry/polygon.h"

namespace lintel {

// An upright prism.
struct Block {
  friend bool operator==(const Block&, const Block&) = default;

  // Convex.
  Ring plan;
  Interval y;
};

// The space that a column or a stair takes up, in its own frame.
struct Occupancy {
  static constexpr std::string_view kName = "_Occupancy";

  friend bool operator==(const Occupancy&, const Occupancy&) = default;

  std::vector<Block> blocks;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_OCCUPANCY_H_
