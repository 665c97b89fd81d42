#ifndef LINTEL_SYSTEMS_ROOF_TRAITS_H_
#define LINTEL_SYSTEMS_ROOF_TRAITS_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Registers the traits and the occupancy of roofs, which answers, plans,
// exports and clash detection use.
void DescribeRoofs(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_TRAITS_H_
