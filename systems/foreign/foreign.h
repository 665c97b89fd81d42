#ifndef LINTEL_SYSTEMS_FOREIGN_FOREIGN_H_
#define LINTEL_SYSTEMS_FOREIGN_FOREIGN_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Nodes of kinds that are not built, lifted if they stand on the floor.
void RegisterForeign(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FOREIGN_FOREIGN_H_
