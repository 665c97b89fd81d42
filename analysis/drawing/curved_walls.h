#ifndef LINTEL_ANALYSIS_DRAWING_CURVED_WALLS_H_
#define LINTEL_ANALYSIS_DRAWING_CURVED_WALLS_H_

#include <vector>

#include "absl/types/span.h"
#include "analysis/drawing/chains.h"
#include "analysis/drawing/sheet.h"
#include "kernel/geometry/centreline.h"

namespace lintel::drawing {

// A curved wall in a plan.
struct CurvedWall {
  // True if the point is within the wall, or on one of its faces.
  bool Holds(Vec2 point) const;

  Centreline line;
  double half_thickness;
};

// Returns the curved walls among the nodes of one level.
std::vector<CurvedWall> CurvedWallsAmong(
    const Model& model, absl::Span<const PlacedNode* const> nodes);

// Draws the radius of the wall's centreline, and the straight distances along
// it from each end or jamb to the next.
void SetOutCurve(const CurvedWall& wall,
                 absl::Span<const Opening* const> openings, Chains& chains);

}  // namespace lintel::drawing

#endif  // LINTEL_ANALYSIS_DRAWING_CURVED_WALLS_H_
