#ifndef LINTEL_SYSTEMS_WALL_TRAITS_H_
#define LINTEL_SYSTEMS_WALL_TRAITS_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Registers the traits and the occupancy of walls, which answers, plans,
// exports and clash detection use.
void DescribeWalls(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_TRAITS_H_
