#ifndef LINTEL_SYSTEMS_LEVEL_LEVEL_H_
#define LINTEL_SYSTEMS_LEVEL_LEVEL_H_

#include <string>
#include <string_view>

#include "kernel/schedule/engine.h"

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
};

// Sites, buildings and levels, and the stacking of levels.
void RegisterLevel(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_LEVEL_LEVEL_H_
