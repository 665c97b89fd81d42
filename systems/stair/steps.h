#ifndef LINTEL_SYSTEMS_STAIR_STEPS_H_
#define LINTEL_SYSTEMS_STAIR_STEPS_H_

#include <string_view>

#include "kernel/geometry/sketch.h"
#include "systems/stair/layout.h"

namespace lintel {

// What faces up.
inline constexpr std::string_view kTreadsSlot = "treads";
inline constexpr std::string_view kBodySlot = "body";
inline constexpr std::string_view kRailingSlot = "railing";

// Steps, landings and supports, in the stair's frame.
void DrawSteps(const v1::Stair& stair, const Segments& segments,
               const StairLayout& layout, const Sketch& sketch);
void DrawRailings(const v1::Stair& stair, const Segments& segments,
                  const StairLayout& layout, const Sketch& sketch);

// The height of the top of one step of an arc.
double TreadHeight(const v1::Stair& stair, const StairArc& arc, double rise,
                   int step);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_STEPS_H_
