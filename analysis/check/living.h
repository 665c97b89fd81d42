#ifndef LINTEL_ANALYSIS_CHECK_LIVING_H_
#define LINTEL_ANALYSIS_CHECK_LIVING_H_

#include "absl/types/span.h"
#include "analysis/check/stairs.h"

namespace lintel::check {

// Checks that each room can be reached from outside, through doors, open plans,
// stairs and elevators.
void CheckReach(absl::Span<const Stair> stairs, Survey& survey);

// Checks the width of each door, and of the way between the doors of each room,
// past its columns, stairs and stairwells.
void CheckWidths(absl::Span<const Stair> stairs, Survey& survey);

// Checks that each room that people live in has a window, and that each has a
// roof.
void CheckWindows(Survey& survey);
void CheckCover(Survey& survey);

}  // namespace lintel::check

#endif  // LINTEL_ANALYSIS_CHECK_LIVING_H_
