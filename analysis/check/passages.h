#ifndef LINTEL_ANALYSIS_CHECK_PASSAGES_H_
#define LINTEL_ANALYSIS_CHECK_PASSAGES_H_

#include "absl/types/span.h"
#include "analysis/check/stairs.h"

namespace lintel::check {

// Checks the width of each door, the floor in front of it, and the way between
// the doors of each space, past its columns, stairs and stairwells.
void CheckPassages(absl::Span<const Stair> stairs, Survey& survey);

}  // namespace lintel::check

#endif  // LINTEL_ANALYSIS_CHECK_PASSAGES_H_
