#ifndef LINTEL_SYSTEMS_FURNITURE_FURNITURE_H_
#define LINTEL_SYSTEMS_FURNITURE_FURNITURE_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for cabinets, shelves and blocks.
Plugin FurniturePlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FURNITURE_FURNITURE_H_
