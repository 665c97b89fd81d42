#ifndef LINTEL_SYSTEMS_PLUGIN_API_H_
#define LINTEL_SYSTEMS_PLUGIN_API_H_

// The one header that a plugin needs to include. docs/plugins.md lists the
// names that are public; the headers below may move.

#include "kernel/geometry/sketch.h"       // IWYU pragma: export
#include "kernel/schedule/plugin.h"       // IWYU pragma: export
#include "systems/common/assembly.h"      // IWYU pragma: export
#include "systems/common/convert.h"       // IWYU pragma: export
#include "systems/common/display.h"       // IWYU pragma: export
#include "systems/common/occupancy.h"     // IWYU pragma: export
#include "systems/common/traits.h"        // IWYU pragma: export
#include "systems/level/neighbours.h"     // IWYU pragma: export
#include "systems/shapes/round.h"         // IWYU pragma: export
#include "systems/standard_engine.h"      // IWYU pragma: export
#include "systems/transform/transform.h"  // IWYU pragma: export
#include "wire/components.h"              // IWYU pragma: export

#endif  // LINTEL_SYSTEMS_PLUGIN_API_H_
