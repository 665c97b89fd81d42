#ifndef LINTEL_SYSTEMS_MOTION_MOTION_H_
#define LINTEL_SYSTEMS_MOTION_MOTION_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for velocities, orbits and keyframes. Each is a formula of
// the clock's time.
Plugin MotionPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_MOTION_MOTION_H_
