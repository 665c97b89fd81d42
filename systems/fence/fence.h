#ifndef LINTEL_SYSTEMS_FENCE_FENCE_H_
#define LINTEL_SYSTEMS_FENCE_FENCE_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Fences: straight, round an arc, or along a smooth path.
void RegisterFence(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FENCE_FENCE_H_
