#ifndef LINTEL_SYSTEMS_PROCEDURAL_PROCEDURAL_H_
#define LINTEL_SYSTEMS_PROCEDURAL_PROCEDURAL_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Arrays, emitters and look-at constraints.
Plugin ProceduralPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_PROCEDURAL_PROCEDURAL_H_
