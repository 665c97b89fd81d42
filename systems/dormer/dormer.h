#ifndef LINTEL_SYSTEMS_DORMER_DORMER_H_
#define LINTEL_SYSTEMS_DORMER_DORMER_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for dormers. It needs FixturePlugin.
Plugin DormerPlugin();

// Gives dormers their traits, and adds the system for the space that they take.
void DescribeDormers(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DORMER_DORMER_H_
