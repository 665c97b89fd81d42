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
  return {Perimeter(shape.outline), AreaOf(Shape{shape.outline}),
          AreaOf(shape)};
}

}  // namespace lintel
