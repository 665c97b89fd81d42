#ifndef LINTEL_SYSTEMS_ITEM_TRAITS_H_
#define LINTEL_SYSTEMS_ITEM_TRAITS_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Registers the traits and the occupancy of items, which answers, plans,
// exports and clash detection use.
void DescribeItems(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ITEM_TRAITS_H_
