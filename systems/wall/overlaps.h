#ifndef LINTEL_SYSTEMS_WALL_OVERLAPS_H_
#define LINTEL_SYSTEMS_WALL_OVERLAPS_H_

#include <string>
#include <string_view>
#include <vector>

#include "kernel/schedule/plugin.h"
#include "systems/wall/footprint.h"

namespace lintel {

// What a wall gives up to the walls that overlap it, so that together they fill
// their union once. Of two walls the higher keeps what they share; or else the
// deeper, the thicker, the longer, or the one with the lesser id. Most walls
// have no such component.
struct WallOverlaps {
  static constexpr std::string_view kName = "_WallOverlaps";

  // What is left of the footprint between two heights above the base.
  struct Band {
    friend bool operator==(const Band&, const Band&) = default;

    Interval y;
    std::vector<WallFootprint> pieces;
  };

  friend bool operator==(const WallOverlaps&, const WallOverlaps&) = default;

  // The bands in order, from below the wall's bottom to above its top. There
  // are none if the wall is built whole.
  std::vector<Band> bands;
  // The ids of up to 16 walls that this one should give way to but still
  // overlaps, as when one runs or ends inside the other, or the other has an
  // opening there. Quantities credit the shared part to those walls.
  std::vector<std::string> still_overlaps;
};

// Adds the systems that give walls their WallOverlaps, and warn of a wall that
// runs inside another.
void AddOverlaps(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_OVERLAPS_H_
