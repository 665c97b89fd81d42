#ifndef LINTEL_SYSTEMS_ELEMENT_SYMBOLS_H_
#define LINTEL_SYSTEMS_ELEMENT_SYMBOLS_H_

#include "systems/common/traits.h"

// The ways in which plans draw elements.

namespace lintel {

// Fills what the plan's cut passes through, and outlines the rest.
void DrawCut(const NodeInPlan& placed, const PlanSheet& sheet);
void DrawFloor(const NodeInPlan& placed, const PlanSheet& sheet);
// Outlines the element, and each of its level faces that look up.
void DrawTreads(const NodeInPlan& placed, const PlanSheet& sheet);
void DrawSilhouette(const NodeInPlan& placed, const PlanSheet& sheet);
// Draws the convex outline, which is dashed if it is wholly above the cut.
void DrawExtent(const NodeInPlan& placed, const PlanSheet& sheet);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ELEMENT_SYMBOLS_H_
