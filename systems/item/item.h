#ifndef LINTEL_SYSTEMS_ITEM_ITEM_H_
#define LINTEL_SYSTEMS_ITEM_ITEM_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Furniture and fittings: where they sit, what they cut, and their stand-ins.
Plugin ItemPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ITEM_ITEM_H_
