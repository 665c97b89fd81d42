#ifndef LINTEL_ANALYSIS_DRAWING_ELEVATIONS_H_
#define LINTEL_ANALYSIS_DRAWING_ELEVATIONS_H_

#include <optional>

#include "analysis/drawing/source.h"

namespace lintel::drawing {

// Each of these needs `source` to outlive its result, and returns nothing if
// there is nothing to see.

// Returns an elevation, a section or a camera's view, with hidden lines
// removed. One that is level and has a scale also has the ground and the
// levels' heights.
std::optional<Subject> ViewOf(const Source& source, const Viewpoint& viewpoint);

// Returns the view from above, square to the levels, with each slope's pitch.
std::optional<Subject> RoofPlanOf(const Source& source);

// Returns a section across the levels' `axis`, which is 'x' or 'z', near the
// middle of the largest building. It avoids running along a wall.
Viewpoint MiddleSection(const Source& source, char axis);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_ELEVATIONS_H_
