#ifndef LINTEL_SYSTEMS_ELEVATOR_ELEVATOR_H_
#define LINTEL_SYSTEMS_ELEVATOR_ELEVATOR_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for elevators.
Plugin ElevatorPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ELEVATOR_ELEVATOR_H_
