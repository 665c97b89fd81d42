#ifndef LINTEL_SYSTEMS_OPENING_OPENING_H_
#define LINTEL_SYSTEMS_OPENING_OPENING_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin that places doors and windows, and gives them the holes
// that they cut.
Plugin OpeningPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_OPENING_H_
