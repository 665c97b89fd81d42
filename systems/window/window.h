#ifndef LINTEL_SYSTEMS_WINDOW_WINDOW_H_
#define LINTEL_SYSTEMS_WINDOW_WINDOW_H_

#include "kernel/schedule/plugin.h"
#include "systems/common/display.h"

namespace lintel {

// As far open as it says. How far does not change their meshes or their order.
Parts BuildWindow(const v1::Window& window, MeshPool& meshes);

// The frames, sashes and glass of windows.
Plugin WindowPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WINDOW_WINDOW_H_
