#ifndef LINTEL_SYSTEMS_FOREIGN_FOREIGN_H_
#define LINTEL_SYSTEMS_FOREIGN_FOREIGN_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Nodes of kinds that are not built, lifted if they stand on the floor.
Plugin ForeignPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FOREIGN_FOREIGN_H_
