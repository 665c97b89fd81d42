#ifndef LINTEL_SYSTEMS_COMMON_SYMBOLS_H_
#define LINTEL_SYSTEMS_COMMON_SYMBOLS_H_

#include <string>
#include <string_view>

#include "systems/common/traits.h"

// Plan symbols that several kinds share.

namespace lintel {

// Returns the name of the node's kind, such as "box_vent", which is the role of
// its symbol.
std::string_view RoleOf(const NodeInPlan& placed);

// Draws the convex outline of the node's parts, which is dashed if they are
// wholly above the plan's cut. The node must have Parts.
void DrawOutline(const NodeInPlan& placed, const PlanSheet& sheet);

// Returns a circle in plan.
Ring CircleAt(Vec2 centre, double radius);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_SYMBOLS_H_
