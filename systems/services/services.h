#ifndef LINTEL_SYSTEMS_SERVICES_SERVICES_H_
#define LINTEL_SYSTEMS_SERVICES_SERVICES_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for ducts, pipes, their fittings, and heating and cooling
// equipment.
Plugin ServicesPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SERVICES_SERVICES_H_
