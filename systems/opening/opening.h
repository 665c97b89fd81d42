#ifndef LINTEL_SYSTEMS_OPENING_OPENING_H_
#define LINTEL_SYSTEMS_OPENING_OPENING_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Doors and windows: where they sit, and the holes they cut.
Plugin OpeningPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_OPENING_H_
