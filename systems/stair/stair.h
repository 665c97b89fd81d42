#ifndef LINTEL_SYSTEMS_STAIR_STAIR_H_
#define LINTEL_SYSTEMS_STAIR_STAIR_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Stairs: their lift and rise, their steps and railings, and their wells.
void RegisterStair(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_STAIR_H_
