#ifndef LINTEL_KERNEL_GEOMETRY_OUTLINES_H_
#define LINTEL_KERNEL_GEOMETRY_OUTLINES_H_

#include <vector>

#include "kernel/geometry/region.h"

namespace lintel {

// Returns the region's separate pieces, the one with the largest outline first,
// whatever its holes. Outlines are counter-clockwise and holes clockwise. Each
// ring starts at its least point (by x, then y), and has no point on the line
// between its neighbours.
std::vector<Shape> PiecesOf(const Region& region);

// Returns the pieces of the area that counter-clockwise rings cover, less what
// clockwise ones take from them. Gaps under 0.1 mm are closed. Returns none if
// the rings are too tangled.
std::vector<Shape> UnionOf(absl::Span<const Ring> rings);

// Returns the area of a piece that PiecesOf returned, less its holes.
double AreaOfPiece(const Shape& piece);

// Returns a point of `shape` that is about as far from its boundary as any.
Vec2 InnermostPoint(const Shape& shape);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_OUTLINES_H_
