#ifndef LINTEL_SYSTEMS_WALL_TIES_H_
#define LINTEL_SYSTEMS_WALL_TIES_H_

#include <string_view>
#include <vector>

#include "kernel/geometry/vector.h"
#include "kernel/schedule/plugin.h"

namespace lintel {

// Where a wall's inner layers come out to a face, to join the like layers of a
// wall that ends there. If two walls of board, wool and board make a T, the
// through wall's wool takes the place of its board in front of the stem's wool.
// Most walls have no such component.
struct WallTies {
  static constexpr std::string_view kName = "_WallTies";

  struct Tie {
    // True if the tie takes the place of the layer with this index.
    bool Replaces(size_t other) const {
      return front ? other > layer : other < layer;
    }

    friend bool operator==(const Tie&, const Tie&) = default;

    // The index of the layer that comes out, and the face that it comes out to.
    size_t layer;
    bool front;
    // The stations, and the heights above the base.
    Box area;
  };

  friend bool operator==(const WallTies&, const WallTies&) = default;

  std::vector<Tie> list;
};

// Adds the system that gives walls their WallTies.
void AddTies(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_TIES_H_
