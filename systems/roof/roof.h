#ifndef LINTEL_SYSTEMS_ROOF_ROOF_H_
#define LINTEL_SYSTEMS_ROOF_ROOF_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for roofs. Each roof is one closed solid, joined from its
// segments.
Plugin RoofPlugin();

// Registers the traits and the occupancy of roofs, which answers, plans,
// exports and clash detection use.
void DescribeRoofs(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_ROOF_H_
