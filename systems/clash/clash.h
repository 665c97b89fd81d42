#ifndef LINTEL_SYSTEMS_CLASH_CLASH_H_
#define LINTEL_SYSTEMS_CLASH_CLASH_H_

#include "kernel/scene/diagnostic.h"
#include "kernel/schedule/plugin.h"

namespace lintel {

inline bool IsClash(const Diagnostic& diagnostic) {
  return diagnostic.code.starts_with("clash-");
}

// Returns the plugin that warns of collisions in a building, while the scene
// has the `clashes` resource.
Plugin ClashPlugin();

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_CLASH_CLASH_H_
