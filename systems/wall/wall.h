#ifndef LINTEL_SYSTEMS_WALL_WALL_H_
#define LINTEL_SYSTEMS_WALL_WALL_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin that works out the centrelines, junctions, heights and
// meshes of walls.
Plugin WallPlugin();

// Registers the traits and the occupancy of walls, which answers, plans,
// exports and clash detection use.
void DescribeWalls(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_WALL_H_
