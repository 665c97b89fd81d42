#ifndef LINTEL_SYSTEMS_SLAB_SLAB_H_
#define LINTEL_SYSTEMS_SLAB_SLAB_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for slabs: floors, decks and basins.
Plugin SlabPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_SLAB_H_
