#include "systems/common/surface.h"

#include <cmath>

namespace lintel {

Vec2 NearbyOrigin(const Box& bounds) {
  // The grid's spacing in metres. A texture whose size divides it runs on from
  // one surface to the next without a seam.
  constexpr double kSpacing = 48;
  const Vec2 cells = bounds.centre() / kSpacing;
  return Vec2{std::round(cells.x), std::round(cells.y)} * kSpacing + Vec2{};
}

bool CrossesItself(const Ring& ring) {
  if (IsConvex(ring)) return false;
  const std::optional<Region> region = Resolve({ring}, kSmallestFeature);

  return !region || std::abs(region->Area() - std::abs(SignedArea(ring))) >
                        Perimeter(ring) * kSmallestFeature;
}

}  // namespace lintel
