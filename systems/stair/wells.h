#ifndef LINTEL_SYSTEMS_STAIR_WELLS_H_
#define LINTEL_SYSTEMS_STAIR_WELLS_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/schedule/plugin.h"

// Stairwells: the holes that stairs make in slabs and ceilings. Systems pass
// them from each stair up to its building, and down to the levels that they
// pierce, so no slab has to search the other levels.

namespace lintel {

// What a stair would cut from a slab or a ceiling, in the frame of the stair's
// level.
struct StairWell {
  static constexpr std::string_view kName = "_StairWell";

  // A segment's hole, which is made in surfaces within `tolerance` of the
  // height `top`.
  struct Piece {
    friend bool operator==(const Piece&, const Piece&) = default;

    double top;
    Ring outline;
  };

  // A line across a flight or a landing, lengthened at each side by the margin
  // of the stair's well.
  struct Crossing {
    friend bool operator==(const Crossing&, const Crossing&) = default;

    Vec2 left;
    Vec2 right;
    // The height here of the pitch line, which runs through the nosings.
    double height;
  };

  Box Bounds() const { return BoundsOf(otherwise); }

  friend bool operator==(const StairWell&, const StairWell&) = default;

  // The ids of the levels that the well runs between. An empty `from_level`
  // means the stair's own level, and an empty `to_level` the one above
  // `from_level`; with none above, nothing is cut. An id that names no level of
  // the building counts as empty.
  std::string from_level;
  std::string to_level;
  std::vector<Piece> pieces;
  double tolerance = 0;
  // The hole for a surface that is near the top of no piece.
  Ring otherwise;
  // The crossings of each flight and landing, from its foot to its head. The
  // stretch between two crossings is also cut from any surface that would leave
  // under 2 m of headroom over it.
  std::vector<std::vector<Crossing>> runs;
};

// The hole that a sibling of the levels, such as an elevator, makes in each
// slab and ceiling between two of them.
struct StackWell {
  static constexpr std::string_view kName = "_StackWell";

  friend bool operator==(const StackWell&, const StackWell&) = default;

  Ring outline;
  // The ranks of those levels in their Stack.
  int lowest;
  int highest;
};

// The wells that pass through a level.
struct Piercings {
  static constexpr std::string_view kName = "_Piercings";

  enum class Surface { kSlab, kCeiling };

  struct Entry {
    friend bool operator==(const Entry&, const Entry&) = default;

    StairWell well;
    // The height of this level above the stair's level.
    double elevation;
    Surface surface;
  };

  // Adds to `shape` the stairwells of a slab or a ceiling that lies between
  // `heights` in this level.
  void Pierce(Surface surface, Interval heights, Shape& shape) const;

  friend bool operator==(const Piercings&, const Piercings&) = default;

  std::vector<Entry> entries;
};

// Adds the systems that give each level its Piercings.
void AddWellSystems(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_WELLS_H_
