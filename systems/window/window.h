#ifndef LINTEL_SYSTEMS_WINDOW_WINDOW_H_
#define LINTEL_SYSTEMS_WINDOW_WINDOW_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// The frames, sashes and glass of windows.
Plugin WindowPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WINDOW_WINDOW_H_
