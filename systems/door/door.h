#ifndef LINTEL_SYSTEMS_DOOR_DOOR_H_
#define LINTEL_SYSTEMS_DOOR_DOOR_H_

#include "kernel/schedule/plugin.h"
#include "systems/common/display.h"

namespace lintel {

// Returns the parts of a door, posed as far open as `door.open()` says. That
// value changes neither the parts' meshes nor their order. This function
// ignores `door.bare()`, which the caller must check.
Parts BuildDoor(const v1::Door& door, MeshPool& meshes);

// Returns the plugin that builds the frames, leaves and hardware of doors.
Plugin DoorPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DOOR_DOOR_H_
