#ifndef LINTEL_SYSTEMS_DOOR_DOOR_H_
#define LINTEL_SYSTEMS_DOOR_DOOR_H_

#include "kernel/schedule/plugin.h"
#include "systems/common/display.h"

namespace lintel {

// As far open as it says. How far does not change their meshes or their order.
Parts BuildDoor(const v1::Door& door, MeshPool& meshes);

// The frames, leaves and hardware of doors.
Plugin DoorPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DOOR_DOOR_H_
