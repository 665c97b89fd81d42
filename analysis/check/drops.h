#ifndef LINTEL_ANALYSIS_CHECK_DROPS_H_
#define LINTEL_ANALYSIS_CHECK_DROPS_H_

#include "analysis/check/survey.h"

namespace lintel::check {

// Checks that each edge of a floor that people walk on has a guard, where it is
// over a drop.
void CheckDrops(Survey& survey);

}  // namespace lintel::check

#endif  // LINTEL_ANALYSIS_CHECK_DROPS_H_
