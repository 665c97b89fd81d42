#ifndef LINTEL_SYSTEMS_ROOF_ROOF_H_
#define LINTEL_SYSTEMS_ROOF_ROOF_H_

#include "kernel/schedule/plugin.h"
#include "systems/common/traits.h"

namespace lintel {

// Returns the plugin for roofs. Each roof is one closed solid, joined from its
// segments.
Plugin RoofPlugin();

// Returns the area and the lines of a node's RoofSurface.
Takeoff MeasureSlopes(const NodeView& roof);

// Tells `plugin` how roofs are measured and written to IFC, and the space that
// they take up in clash detection. RoofPlugin calls this.
void DescribeRoofs(Plugin& plugin);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_ROOF_H_
