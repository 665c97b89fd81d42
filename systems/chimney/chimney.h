#ifndef LINTEL_SYSTEMS_CHIMNEY_CHIMNEY_H_
#define LINTEL_SYSTEMS_CHIMNEY_CHIMNEY_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for chimneys. It needs FixturePlugin.
Plugin ChimneyPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_CHIMNEY_CHIMNEY_H_
