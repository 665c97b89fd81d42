#ifndef LINTEL_KERNEL_GEOMETRY_CONVEX_H_
#define LINTEL_KERNEL_GEOMETRY_CONVEX_H_

#include <vector>

#include "kernel/geometry/polygon.h"

namespace lintel {

// Returns the convex hull, counter-clockwise, with no point on the line between
// its neighbours. Points that span no area give fewer than three.
Ring ConvexHull(Ring points);

// Returns how far two convex rings must move apart to only touch. The result is
// negative if they are apart already, and 0 if either has fewer than three
// points.
double Penetration(RingView a, RingView b);

// Returns the part of a convex polygon, in two dimensions or three, where the
// linear function `f` is not negative.
template <typename Polygon, typename Linear>
auto WherePositive(const Polygon& convex, Linear f) {
  std::vector<typename Polygon::value_type> kept;
  for (size_t i = 0; i < convex.size(); ++i) {
    const auto& a = convex[i];
    const auto& b = convex[(i + 1) % convex.size()];
    const double at_a = f(a);
    const double at_b = f(b);
    if (at_a >= 0) kept.push_back(a);
    if (at_a * at_b < 0) kept.push_back(Lerp(a, b, at_a / (at_a - at_b)));
  }
  return kept;
}

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CONVEX_H_
