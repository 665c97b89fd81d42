#ifndef LINTEL_SYSTEMS_FOREIGN_FOREIGN_H_
#define LINTEL_SYSTEMS_FOREIGN_FOREIGN_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for foreign nodes, whose kinds Lintel does not build. One
// that has a size, and is directly on a level, is lifted onto the floor under
// it.
Plugin ForeignPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FOREIGN_FOREIGN_H_
