#ifndef LINTEL_SYSTEMS_STAIR_STEPS_H_
#define LINTEL_SYSTEMS_STAIR_STEPS_H_

#include <string_view>

#include "kernel/geometry/sketch.h"
#include "systems/common/occupancy.h"
#include "systems/stair/layout.h"
#include "systems/stair/wells.h"

namespace lintel {

// The slot for the faces that point up.
inline constexpr std::string_view kTreadsSlot = "treads";
inline constexpr std::string_view kBodySlot = "body";
inline constexpr std::string_view kRailingSlot = "railing";

// Draws the steps, landings and supports, in the stair's frame.
void DrawSteps(const v1::Stair& stair, const Segments& segments,
               const StairLayout& layout, const Sketch& sketch);
void DrawRailings(const v1::Stair& stair, const Segments& segments,
                  const StairLayout& layout, const Sketch& sketch);

// Returns a block for each step and landing. Railings take up no space.
Occupancy OccupancyOf(const v1::Stair& stair, const Segments& segments,
                      const StairLayout& layout);

// Returns the height of the top of a tread of a curved or spiral stair. Steps
// count from 0, and the last is at `rise`, or at 0.1 m if that is more.
double TreadHeight(const StairArc& arc, double rise, int step);
// Returns the angle that a spiral's landing adds to its sweep, or zero if it
// has no landing.
double LandingAngleOf(const v1::Stair& stair, const StairArc& arc);

// Returns the stairwell that a stair would cut, in the frame that `placement`
// takes the stair to. The well's margin is not added at the head, where it
// would leave a gap.
StairWell WellOf(const v1::Stair& stair, const Segments& segments,
                 const StairLayout& layout, const Transform& placement);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_STEPS_H_
