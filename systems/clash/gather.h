#ifndef LINTEL_SYSTEMS_CLASH_GATHER_H_
#define LINTEL_SYSTEMS_CLASH_GATHER_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Adds the system that gives Bodies to each child of a level, and to each roof
// that stands directly on a building.
void AddBodySystem(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_CLASH_GATHER_H_
