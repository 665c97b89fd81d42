#ifndef LINTEL_ANALYSIS_DRAWING_SCHEDULES_H_
#define LINTEL_ANALYSIS_DRAWING_SCHEDULES_H_

#include <vector>

#include "analysis/bill.h"
#include "analysis/drawing/drawing.h"
#include "analysis/drawing/notation.h"

namespace lintel::drawing {

// Returns the bill as pages of tables, each at most 180 mm wide and `height` mm
// high. They have no scale, but have this `ratio`, so that they can
// stand beside drawings at that scale.
std::vector<Drawing> DrawSchedules(const Bill& bill, const Notation& notation,
                                   double ratio, double height);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_SCHEDULES_H_
