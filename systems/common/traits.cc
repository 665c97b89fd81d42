#include "systems/common/traits.h"

#include <optional>

#include "kernel/geometry/region.h"
#include "systems/common/surface.h"

namespace lintel {

double AreaOf(const Shape& shape) {
  const std::optional<Region> region =
      Resolve(Translated(shape, -NearbyOrigin(BoundsOf(shape.outline))),
              kSmallestFeature);
  return region ? region->Area() : 0;
}

Takeoff TakeoffOfSurface(const Shape& shape) {
  Takeoff takeoff = {.gross_area = AreaOf(Shape{shape.outline}),
                     .net_area = AreaOf(shape)};
  ForEachEdge(shape.outline,
              [&](Vec2 a, Vec2 b) { takeoff.length += Distance(a, b); });
  return takeoff;
}

}  // namespace lintel
