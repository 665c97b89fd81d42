#ifndef LINTEL_SYSTEMS_WALL_WALL_H_
#define LINTEL_SYSTEMS_WALL_WALL_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin that works out the centrelines, junctions, heights and
// meshes of walls.
Plugin WallPlugin();

// Tells `plugin` how walls are measured, drawn in plans and written to IFC, and
// the space that they take up in clash detection. WallPlugin calls this.
void DescribeWalls(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_WALL_H_
