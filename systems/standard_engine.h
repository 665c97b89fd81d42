#ifndef LINTEL_SYSTEMS_STANDARD_ENGINE_H_
#define LINTEL_SYSTEMS_STANDARD_ENGINE_H_

#include <vector>

#include "kernel/schedule/engine.h"

namespace lintel {

// Every built-in kind and system.
std::vector<Plugin> StandardPlugins();

// Of those alone. Thread-safe, and never destroyed.
const Engine& StandardEngine();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STANDARD_ENGINE_H_
