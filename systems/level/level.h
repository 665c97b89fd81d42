#ifndef LINTEL_SYSTEMS_LEVEL_LEVEL_H_
#define LINTEL_SYSTEMS_LEVEL_LEVEL_H_

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "kernel/schedule/plugin.h"

namespace lintel {

// What a level's contents need to know of the levels above and below. It leaves
// out the level's own elevation, so raising a lower level rebuilds nothing on
// this one.
struct Storey {
  static constexpr std::string_view kName = "_Storey";

  friend bool operator==(const Storey&, const Storey&) = default;

  // The height from this level to the next. The top level has its own height
  // here.
  double floor_to_floor;
  // The id of the next level up, or empty on the top level.
  std::string above;
  // The id of the next level down, or empty on the lowest level.
  std::string below;
};

// The order and the elevations of the levels of one parent, such as a building,
// by level id.
struct Stack {
  static constexpr std::string_view kName = "_Stack";

  struct Entry {
    friend bool operator==(const Entry&, const Entry&) = default;

    // The level's place in the stack, counting from 0 at the bottom.
    int rank;
    double elevation;
    Storey storey;
  };

  friend bool operator==(const Stack&, const Stack&) = default;

  absl::flat_hash_map<std::string, Entry> levels;
};

// Returns the plugin for buildings and levels, which stacks the levels.
Plugin LevelPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_LEVEL_LEVEL_H_
