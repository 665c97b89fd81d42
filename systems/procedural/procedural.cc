#include "systems/procedural/procedural.h"

#include "systems/procedural/parts.h"

namespace lintel {

Plugin ProceduralPlugin() {
  Plugin plugin("procedural");
  AddArrays(plugin);
  AddEmitters(plugin);
  AddBudget(plugin);
  AddLookAt(plugin);
  return plugin;
}

}  // namespace lintel
