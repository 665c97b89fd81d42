#ifndef LINTEL_SYSTEMS_LEAN_TO_LEAN_TO_H_
#define LINTEL_SYSTEMS_LEAN_TO_LEAN_TO_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for lean-tos.
Plugin LeanToPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_LEAN_TO_LEAN_TO_H_
