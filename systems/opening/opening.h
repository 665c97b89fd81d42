#ifndef LINTEL_SYSTEMS_OPENING_OPENING_H_
#define LINTEL_SYSTEMS_OPENING_OPENING_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Doors and windows: where they sit, and the holes they cut.
void RegisterOpening(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_OPENING_H_
