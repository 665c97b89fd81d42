#ifndef LINTEL_SYSTEMS_FENCE_FENCE_H_
#define LINTEL_SYSTEMS_FENCE_FENCE_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Fences, which are placed as authored.
void RegisterFence(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FENCE_FENCE_H_
