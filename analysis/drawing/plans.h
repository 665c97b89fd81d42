#ifndef LINTEL_ANALYSIS_DRAWING_PLANS_H_
#define LINTEL_ANALYSIS_DRAWING_PLANS_H_

#include <vector>

#include "analysis/drawing/source.h"

namespace lintel::drawing {

// Returns the floor plan of each level that has something to draw, from the
// lowest up. Each is in the frame of its level. `source` must outlive them.
std::vector<Subject> PlansOf(const Source& source);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_PLANS_H_
