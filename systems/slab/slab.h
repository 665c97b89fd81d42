#ifndef LINTEL_SYSTEMS_SLAB_SLAB_H_
#define LINTEL_SYSTEMS_SLAB_SLAB_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for slabs: floors, decks and basins.
Plugin SlabPlugin();

// Tells `plugin` how slabs are measured, drawn in plans and written to IFC, and
// the space that they take up in clash detection. SlabPlugin calls this.
void DescribeSlabs(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SLAB_SLAB_H_
