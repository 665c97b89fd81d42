#ifndef LINTEL_SYSTEMS_ZONE_ZONE_H_
#define LINTEL_SYSTEMS_ZONE_ZONE_H_

#include <array>

#include "kernel/schedule/plugin.h"

namespace lintel {

inline constexpr std::array<SlotDefault, 2> kZoneSlots = {{
    {.slot = "fill", .color = "#3b82f6", .opacity = 0.25, .double_sided = true},
    {.slot = "border",
     .color = "#3b82f6",
     .opacity = 0.1,
     .double_sided = true},
}};

// Returns the plugin for zones: named areas, each drawn as two translucent
// parts, a fill and then a border.
Plugin ZonePlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ZONE_ZONE_H_
