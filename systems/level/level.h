#ifndef LINTEL_SYSTEMS_LEVEL_LEVEL_H_
#define LINTEL_SYSTEMS_LEVEL_LEVEL_H_

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "kernel/schedule/plugin.h"

namespace lintel {

// What a level's contents need to know of the stack. It leaves out the level's
// own elevation, so raising a lower level rebuilds nothing on this one.
struct Storey {
  static constexpr std::string_view kName = "_Storey";

  friend bool operator==(const Storey&, const Storey&) = default;

  // Up to the next level; on the top one, its own height.
  double floor_to_floor;
  // The id of the next level. Empty on the top one.
  std::string above;
  // The id of the level under it. Empty on the lowest one.
  std::string below;
};

// The levels of one parent, by id.
struct Stack {
  static constexpr std::string_view kName = "_Stack";

  struct Entry {
    friend bool operator==(const Entry&, const Entry&) = default;

    // From 0 at the bottom.
    int rank;
    double elevation;
    Storey storey;
  };

  friend bool operator==(const Stack&, const Stack&) = default;

  absl::flat_hash_map<std::string, Entry> levels;
};

// Buildings and levels, and the stacking of levels.
Plugin LevelPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_LEVEL_LEVEL_H_
