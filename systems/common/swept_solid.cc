#include "systems/common/swept_solid.h"

#include <cmath>

#include "kernel/geometry/measure.h"
#include "systems/common/display.h"
#include "systems/common/traits.h"

namespace lintel {

bool SweptSolid::HasVolumeOf(const NodeView& node) const {
  double built = 0;
  for (const Part& part : node.Get<Parts>()->list) {
    built += Measures::Of(*part.mesh).volume;
  }
  double swept = 0;
  for (const Shape& piece : area) swept += AreaOf(piece) * y.length();
  return swept > 0 && std::abs(built - swept) <= 1e-4 * swept;
}

}  // namespace lintel
