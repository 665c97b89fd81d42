#ifndef LINTEL_SYSTEMS_ROOF_SHED_H_
#define LINTEL_SYSTEMS_ROOF_SHED_H_

#include "kernel/geometry/box3.h"
#include "systems/roof/slopes.h"
#include "systems/roof/solids.h"

// What sheds have that other forms of roof segment do not.

namespace lintel {

// True for a shed that has pieces or a bend.
bool IsShapedShed(const v1::RoofSegment& segment);

// Both take a segment for which IsShapedShed is true.
Box3 BoundsOfShapedShed(const v1::RoofSegment& segment);
SegmentSolids SolidsOfShapedShed(const v1::RoofSegment& segment,
                                 const Matrix& placement, Csg& csg);

// Returns the thin walls under a shed's two sides, as far as they are within
// `limits`, which bounds them above.
Solid ShedSides(const v1::RoofSegment& segment, const Convex& limits,
                const Matrix& placement, Csg& csg);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_SHED_H_
