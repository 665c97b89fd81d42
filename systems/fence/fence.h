#ifndef LINTEL_SYSTEMS_FENCE_FENCE_H_
#define LINTEL_SYSTEMS_FENCE_FENCE_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for fences, which run straight, round an arc, or along a
// smooth path.
Plugin FencePlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FENCE_FENCE_H_
