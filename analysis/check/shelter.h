#ifndef LINTEL_ANALYSIS_CHECK_SHELTER_H_
#define LINTEL_ANALYSIS_CHECK_SHELTER_H_

#include "analysis/check/survey.h"

namespace lintel::check {

// Checks that each room that people live in has a window.
void CheckWindows(Survey& survey);

// Checks that each room has a roof or a floor over it.
void CheckCover(Survey& survey);

// Checks that a named zone with walls round most of it is a room. With a gap in
// its walls it is none, and so would escape every other check.
void CheckEnclosure(Survey& survey);

}  // namespace lintel::check

#endif  // LINTEL_ANALYSIS_CHECK_SHELTER_H_
