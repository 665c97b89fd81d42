#ifndef LINTEL_SYSTEMS_ROOF_ROOF_H_
#define LINTEL_SYSTEMS_ROOF_ROOF_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Roofs: each one closed solid, joined from its segments.
void RegisterRoof(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_ROOF_H_
