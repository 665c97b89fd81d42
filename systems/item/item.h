#ifndef LINTEL_SYSTEMS_ITEM_ITEM_H_
#define LINTEL_SYSTEMS_ITEM_ITEM_H_

#include "kernel/schedule/plugin.h"

namespace lintel {

// Returns the plugin for furniture and fittings. It places them, cuts their
// holes, and draws a stand-in for each whose model is not loaded.
Plugin ItemPlugin();

// Tells `plugin` how items are drawn in plans and written to IFC, and the space
// that they take up in clash detection. ItemPlugin calls this.
void DescribeItems(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ITEM_ITEM_H_
