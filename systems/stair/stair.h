#ifndef LINTEL_SYSTEMS_STAIR_STAIR_H_
#define LINTEL_SYSTEMS_STAIR_STAIR_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin that places stairs, fits their rise, and builds their
// steps, railings and stairwells.
Plugin StairPlugin();

// Tells `plugin` how stairs are drawn in plans and written to IFC. StairPlugin
// calls this.
void DescribeStairs(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_STAIR_H_
