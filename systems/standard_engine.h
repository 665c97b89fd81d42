#ifndef LINTEL_SYSTEMS_STANDARD_ENGINE_H_
#define LINTEL_SYSTEMS_STANDARD_ENGINE_H_

#include <vector>

#include "kernel/schedule/engine.h"

namespace lintel {

// Returns the plugins of every built-in kind and system.
std::vector<Plugin> StandardPlugins();

// Returns the engine that has only the standard plugins. It is thread-safe, and
// never destroyed.
const Engine& StandardEngine();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STANDARD_ENGINE_H_
