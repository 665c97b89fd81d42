#ifndef LINTEL_SYSTEMS_STAIR_WELLS_H_
#define LINTEL_SYSTEMS_STAIR_WELLS_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/schedule/plugin.h"

// The holes that stairs make. They travel from each stair up to its building,
// and down to the levels that they pierce, so no slab has to search the stack.

namespace lintel {

// What a stair would cut from a surface, in its level's frame.
struct StairWell {
  static constexpr std::string_view kName = "_StairWell";

  // A segment's hole, which is made in surfaces about as high as its top.
  struct Piece {
    friend bool operator==(const Piece&, const Piece&) = default;

    double top;
    Ring outline;
  };

  // A line across a flight or a landing, with the margin at each side.
  struct Crossing {
    friend bool operator==(const Crossing&, const Crossing&) = default;

    Vec2 left;
    Vec2 right;
    // Of the line through the nosings, here.
    double height;
  };

  Box Bounds() const { return BoundsOf(otherwise); }

  friend bool operator==(const StairWell&, const StairWell&) = default;

  // Empty for the stair's own level, and for the one above `from_level`.
  std::string from_level;
  std::string to_level;
  std::vector<Piece> pieces;
  double tolerance = 0;
  // For a surface that no piece is near.
  Ring otherwise;
  // For each flight and landing, from its foot to its head. Whatever leaves
  // under 2 m above the stretch between two of these is cut too.
  std::vector<std::vector<Crossing>> runs;
};

// The wells that pass through a level.
struct Piercings {
  static constexpr std::string_view kName = "_Piercings";

  enum class Surface { kSlab, kCeiling };

  struct Entry {
    friend bool operator==(const Entry&, const Entry&) = default;

    StairWell well;
    // Of this level above the stair's.
    double elevation;
    Surface surface;
  };

  // Adds to `shape` the holes of a surface between two heights in this level.
  void Pierce(Surface surface, Interval heights, Shape& shape) const;

  friend bool operator==(const Piercings&, const Piercings&) = default;

  std::vector<Entry> entries;
};

void AddWellSystems(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_WELLS_H_
