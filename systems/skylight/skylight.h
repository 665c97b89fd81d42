#ifndef LINTEL_SYSTEMS_SKYLIGHT_SKYLIGHT_H_
#define LINTEL_SYSTEMS_SKYLIGHT_SKYLIGHT_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for skylights. It needs FixturePlugin.
Plugin SkylightPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_SKYLIGHT_SKYLIGHT_H_
