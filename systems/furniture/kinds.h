#ifndef LINTEL_SYSTEMS_FURNITURE_KINDS_H_
#define LINTEL_SYSTEMS_FURNITURE_KINDS_H_

#include "kernel/schedule/plugin.h"

// Each function adds the kinds of one file of this folder, with their systems.

namespace lintel {

void AddCabinetRuns(Plugin& plugin);
void AddCabinetModules(Plugin& plugin);
void AddShelves(Plugin& plugin);
void AddBlocks(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FURNITURE_KINDS_H_
