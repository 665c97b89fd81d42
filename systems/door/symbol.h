#ifndef LINTEL_SYSTEMS_DOOR_SYMBOL_H_
#define LINTEL_SYSTEMS_DOOR_SYMBOL_H_

#include "lintel/v1/scene.pb.h"
#include "systems/common/plan_sheet.h"
#include "systems/wall/components.h"

namespace lintel {

// Draws the plan symbol of whatever fills a wall over `span`, which is in
// distances along the wall from its start: a door, a window, or an item that
// stands for one. `placement` is that node's frame in the plan.
void DrawOpening(const v1::Node& node, const Matrix& placement,
                 const WallAxis& axis, Interval span, const PlanSheet& sheet);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DOOR_SYMBOL_H_
