#ifndef LINTEL_ANALYSIS_CHECK_REACH_H_
#define LINTEL_ANALYSIS_CHECK_REACH_H_

#include "absl/types/span.h"
#include "analysis/check/stairs.h"

namespace lintel::check {

// Checks that each room can be reached from outside, through doors, open plans,
// stairs, terraces and elevators.
void CheckReach(absl::Span<const Stair> stairs, Survey& survey);

}  // namespace lintel::check

#endif  // LINTEL_ANALYSIS_CHECK_REACH_H_
