#ifndef LINTEL_SYSTEMS_WINDOW_WINDOW_H_
#define LINTEL_SYSTEMS_WINDOW_WINDOW_H_

#include "kernel/schedule/plugin.h"
#include "systems/common/display.h"

namespace lintel {

// Returns the parts of a window, posed as far open as `window.open()` says.
// That value changes neither the parts' meshes nor their order. This function
// ignores `window.bare()`, which the caller must check.
Parts BuildWindow(const v1::Window& window, MeshPool& meshes);

// Returns the plugin that builds the frames, sashes and glass of windows.
Plugin WindowPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WINDOW_WINDOW_H_
