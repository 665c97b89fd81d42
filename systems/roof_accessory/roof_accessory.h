#ifndef LINTEL_SYSTEMS_ROOF_ACCESSORY_ROOF_ACCESSORY_H_
#define LINTEL_SYSTEMS_ROOF_ACCESSORY_ROOF_ACCESSORY_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for gutters, downspouts, vents, cupolas and solar panels.
Plugin RoofAccessoryPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_ACCESSORY_ROOF_ACCESSORY_H_
