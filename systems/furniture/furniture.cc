#include "systems/furniture/furniture.h"

#include "systems/furniture/kinds.h"

namespace lintel {

Plugin FurniturePlugin() {
  Plugin plugin("furniture");
  AddCabinetRuns(plugin);
  AddCabinetModules(plugin);
  AddShelves(plugin);
  AddBlocks(plugin);
  return plugin;
}

}  // namespace lintel
