#ifndef LINTEL_KERNEL_GEOMETRY_OFFSET_H_
#define LINTEL_KERNEL_GEOMETRY_OFFSET_H_

#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/polygon.h"

namespace lintel {

// The farthest that a mitred corner stands out, in multiples of the offset.
inline constexpr double kLongestMitre = 4;

// Returns `pieces` with each edge moved out by its entry of `distances`, or in
// if those are negative. They must not differ in sign, and are for each piece
// in turn: for the edges of its outline, and then of its holes.
//
// Corners are mitred, or cut square if the mitre would be too long. Gaps that
// close to within `feature_size` are filled, and parts that become as thin are
// gone. Far from the origin, `feature_size` is raised to the smallest size that
// survives rounding to float.
//
// The input and the result are pieces in the form that PiecesOf returns, except
// that the input may have points on a straight line, where the offset steps.
// Returns nothing if snapping does not settle; see Resolve.
std::optional<std::vector<Shape>> Offset(absl::Span<const Shape> pieces,
                                         absl::Span<const double> distances,
                                         double feature_size);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_OFFSET_H_
