#ifndef LINTEL_ANALYSIS_DRAWING_PLAN_NOTES_H_
#define LINTEL_ANALYSIS_DRAWING_PLAN_NOTES_H_

#include "absl/types/span.h"
#include "analysis/drawing/setting_out.h"

namespace lintel::drawing {

// Draws the faces of the walls, where the kinds have drawn the rings `solid`.
// For CAD programs it also draws the faces that run on over the openings.
void OutlineWalls(absl::Span<const Ring> solid,
                  absl::Span<const Opening> openings, Drawing& drawing);

// Writes each door's and window's mark beside it: outside the building, if it
// is in an outside wall.
void MarkOpenings(const Source& source, const Walls& walls,
                  absl::Span<const Opening> openings, Labels& labels,
                  Drawing& drawing);

// Shows where the file's sections cut the plan of `level`, by a stroke, an
// arrow and a letter on either side of all that is drawn.
void MarkSections(const Source& source, const PlacedNode& level,
                  const Walls& walls, Labels& labels, Drawing& drawing);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_PLAN_NOTES_H_
