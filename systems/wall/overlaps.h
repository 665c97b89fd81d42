#ifndef LINTEL_SYSTEMS_WALL_OVERLAPS_H_
#define LINTEL_SYSTEMS_WALL_OVERLAPS_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/schedule/plugin.h"
#include "systems/wall/footprint.h"

namespace lintel {

// What a wall gives up to others, so that they fill their union once. Of two
// walls the higher keeps what they share; or else the deeper, the thicker, the
// longer, or the one with the lesser id. Most walls have no such component.
struct WallOverlaps {
  static constexpr std::string_view kName = "_WallOverlaps";

  // What is left of the footprint between two heights above the base.
  struct Band {
    friend bool operator==(const Band&, const Band&) = default;

    Interval y;
    std::vector<WallFootprint> pieces;
  };

  friend bool operator==(const WallOverlaps&, const WallOverlaps&) = default;

  // From below its bottom to above its top. Empty if it is built whole.
  std::vector<Band> bands;
  // The walls that it still overlaps, because they neither cross nor part: one
  // runs inside the other, or ends inside it. Quantities give these walls what
  // is shared.
  std::vector<std::string> still_overlaps;
};

void AddOverlaps(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_OVERLAPS_H_
