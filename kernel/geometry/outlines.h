#ifndef LINTEL_KERNEL_GEOMETRY_OUTLINES_H_
#define LINTEL_KERNEL_GEOMETRY_OUTLINES_H_

#include <vector>

#include "kernel/geometry/region.h"

namespace lintel {

// The region's separate pieces, largest first. Outlines are counter-clockwise
// and holes clockwise. Each ring starts at its least point, and has none on the
// line between its neighbours.
std::vector<Shape> PiecesOf(const Region& region);

// Returns the area of one of those pieces.
double AreaOfPiece(const Shape& piece);

// A point of `shape` that is about as far from its boundary as any.
Vec2 InnermostPoint(const Shape& shape);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_OUTLINES_H_
