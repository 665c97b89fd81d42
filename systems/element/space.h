#ifndef LINTEL_SYSTEMS_ELEMENT_SPACE_H_
#define LINTEL_SYSTEMS_ELEMENT_SPACE_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Adds the systems that give elements their Occupancy and their RoomBoundary.
// Each runs only while the scene has the resource that needs it.
void AddElementSpace(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ELEMENT_SPACE_H_
