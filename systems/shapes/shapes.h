#ifndef LINTEL_SYSTEMS_SHAPES_SHAPES_H_
#define LINTEL_SYSTEMS_SHAPES_SHAPES_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for flat shapes, simple solids, and meshes that clients
// supply.
Plugin ShapesPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SHAPES_SHAPES_H_
