#ifndef LINTEL_KERNEL_GEOMETRY_CONVEX_H_
#define LINTEL_KERNEL_GEOMETRY_CONVEX_H_

#include "kernel/geometry/polygon.h"

namespace lintel {

// Counter-clockwise, with no point on the line between its neighbours.
Ring ConvexHull(Ring points);

// How far two convex rings must move apart to only touch. It is negative if
// they are apart already, and 0 if either has no area.
double Penetration(RingView a, RingView b);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CONVEX_H_
