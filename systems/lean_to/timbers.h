#ifndef LINTEL_SYSTEMS_LEAN_TO_TIMBERS_H_
#define LINTEL_SYSTEMS_LEAN_TO_TIMBERS_H_

#include <vector>

#include "kernel/geometry/sketch.h"
#include "kernel/schedule/plugin.h"
#include "lintel/v1/lean_tos.pb.h"

namespace lintel {

std::vector<SlotDefault> LeanToSlots();

// Draws a lean-to's beams, rafters or purlins, braces and flashings. Its roof
// and its posts are drawn only if they are asked for.
void DrawLeanTo(const v1::LeanTo& lean_to, bool with_roof, bool with_posts,
                const Sketch& sketch);

// Returns the outline of its roof in plan.
Ring PlanOfLeanTo(const v1::LeanTo& lean_to);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_LEAN_TO_TIMBERS_H_
