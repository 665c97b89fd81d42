#ifndef LINTEL_SYSTEMS_SLAB_SLAB_H_
#define LINTEL_SYSTEMS_SLAB_SLAB_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for slabs: floors, decks and basins.
Plugin SlabPlugin();

// Registers the traits and the occupancy of slabs, which answers, plans,
// exports and clash detection use.
void DescribeSlabs(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_SLAB_H_
