#ifndef LINTEL_SYSTEMS_SLAB_SLAB_H_
#define LINTEL_SYSTEMS_SLAB_SLAB_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Floors, decks and basins.
void RegisterSlab(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_SLAB_H_
