#ifndef LINTEL_SYSTEMS_STAIR_STEPS_H_
#define LINTEL_SYSTEMS_STAIR_STEPS_H_

#include <string_view>

#include "kernel/geometry/sketch.h"
#include "systems/common/occupancy.h"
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

// Returns a block for each step and landing. Railings take up no space.
Occupancy OccupancyOf(const v1::Stair& stair, const Segments& segments,
                      const StairLayout& layout);

// The height of the top of one step of an arc. The last is at `rise`.
double TreadHeight(const StairArc& arc, double rise, int step);
// The angle that a spiral's landing adds to its sweep. Zero if it has none.
double LandingAngleOf(const v1::Stair& stair, const StairArc& arc);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_STEPS_H_
