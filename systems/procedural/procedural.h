#ifndef LINTEL_SYSTEMS_PROCEDURAL_PROCEDURAL_H_
#define LINTEL_SYSTEMS_PROCEDURAL_PROCEDURAL_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for arrays, emitters and look-at constraints.
Plugin ProceduralPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_PROCEDURAL_PROCEDURAL_H_
