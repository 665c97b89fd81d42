#ifndef LINTEL_SYSTEMS_WALL_WALL_H_
#define LINTEL_SYSTEMS_WALL_WALL_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Walls: their lines, junctions, heights and meshes.
Plugin WallPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_WALL_H_
