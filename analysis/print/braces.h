#ifndef LINTEL_ANALYSIS_PRINT_BRACES_H_
#define LINTEL_ANALYSIS_PRINT_BRACES_H_

#include <vector>

#include "absl/types/span.h"
#include "analysis/print/lumps.h"
#include "kernel/geometry/csg/space.h"

namespace lintel::print {

// Convex solids that make a print hold together.

// Returns a square bar of this width that runs a little past both ends. It is
// twisted, so that its faces lie in no plane that a building has.
Convex BarBetween(const Vec3& from, const Vec3& to, double width,
                  FaceLabel label);

// Returns what joins the separate `pieces` of one building, which are in order
// from the largest. Those that stand at the bottom get a base plate if they are
// well apart. Any other gets bars to the nearest larger piece.
std::vector<Convex> BracesFor(absl::Span<const Lump* const> pieces,
                              double width, FaceLabel label);

}  // namespace lintel::print

#endif  // LINTEL_ANALYSIS_PRINT_BRACES_H_
