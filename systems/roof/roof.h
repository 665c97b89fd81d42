#ifndef LINTEL_SYSTEMS_ROOF_ROOF_H_
#define LINTEL_SYSTEMS_ROOF_ROOF_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Roofs and their segments, which are placed as authored.
void RegisterRoof(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_ROOF_H_
