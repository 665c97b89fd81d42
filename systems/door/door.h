#ifndef LINTEL_SYSTEMS_DOOR_DOOR_H_
#define LINTEL_SYSTEMS_DOOR_DOOR_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// The frames, leaves and hardware of doors.
Plugin DoorPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DOOR_DOOR_H_
