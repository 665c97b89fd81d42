#ifndef LINTEL_SYSTEMS_ITEM_ITEM_H_
#define LINTEL_SYSTEMS_ITEM_ITEM_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Furniture and fittings: where they sit, what they cut, and their stand-ins.
void RegisterItem(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ITEM_ITEM_H_
