#ifndef LINTEL_SYSTEMS_STAIR_STAIR_H_
#define LINTEL_SYSTEMS_STAIR_STAIR_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin that places stairs, fits their rise, and builds their
// steps, railings and stairwells.
Plugin StairPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_STAIR_H_
