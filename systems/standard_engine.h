#ifndef LINTEL_SYSTEMS_STANDARD_ENGINE_H_
#define LINTEL_SYSTEMS_STANDARD_ENGINE_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// Every built-in kind and system. Thread-safe, and never destroyed.
const Engine& StandardEngine();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STANDARD_ENGINE_H_
