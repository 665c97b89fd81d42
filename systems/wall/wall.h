#ifndef LINTEL_SYSTEMS_WALL_WALL_H_
#define LINTEL_SYSTEMS_WALL_WALL_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin that works out the centrelines, junctions, heights and
// meshes of walls.
Plugin WallPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_WALL_H_
