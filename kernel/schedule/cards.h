#ifndef LINTEL_KERNEL_SCHEDULE_CARDS_H_
#define LINTEL_KERNEL_SCHEDULE_CARDS_H_

#include "kernel/schedule/engine.h"
#include "lintel/v1/engine.pb.h"

namespace lintel {

// Both functions describe an engine to clients: its systems, and its plugins.

v1::ListSystemsResponse ListSystems(const Engine& engine);
v1::ListPluginsResponse ListPlugins(const Engine& engine);

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_CARDS_H_
