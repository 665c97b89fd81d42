#ifndef LINTEL_SYSTEMS_ITEM_TRAITS_H_
#define LINTEL_SYSTEMS_ITEM_TRAITS_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Tells answers, plans, exports and clashes about items.
void DescribeItems(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ITEM_TRAITS_H_
