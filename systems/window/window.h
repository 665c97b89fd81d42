#ifndef LINTEL_SYSTEMS_WINDOW_WINDOW_H_
#define LINTEL_SYSTEMS_WINDOW_WINDOW_H_

#include "kernel/schedule/engine.h"

namespace lintel {

// The frames, sashes and glass of windows.
void RegisterWindow(EngineBuilder& engine);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WINDOW_WINDOW_H_
