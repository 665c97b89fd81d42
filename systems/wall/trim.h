#ifndef LINTEL_SYSTEMS_WALL_TRIM_H_
#define LINTEL_SYSTEMS_WALL_TRIM_H_

#include <string_view>
#include <vector>

#include "kernel/schedule/plugin.h"
#include "systems/common/display.h"
#include "systems/common/traits.h"

namespace lintel {

// A wall's skirting, crown and chair rail, in its frame.
struct WallTrims {
  static constexpr std::string_view kName = "_Trims";
  static constexpr bool kIsGeometry = true;

  friend bool operator==(const WallTrims&, const WallTrims&) = default;

  Part part;
};

// Returns `wall` with the default height and depth filled in for each trim that
// it has.
v1::Wall WithTrimDefaults(v1::Wall wall);

std::vector<SlotDefault> TrimSlots();
// Returns a line as long as each of a wall's trims on each of its faces, less
// the openings that break it. The lines are named "skirting", "crown" and
// "chair_rail".
std::vector<Takeoff::Line> LinesOfTrims(const NodeView& wall);

// Adds the system that gives walls their WallTrims.
void AddTrims(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_TRIM_H_
