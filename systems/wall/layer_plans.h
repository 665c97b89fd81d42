#ifndef LINTEL_SYSTEMS_WALL_LAYER_PLANS_H_
#define LINTEL_SYSTEMS_WALL_LAYER_PLANS_H_

#include <vector>

#include "absl/container/inlined_vector.h"
#include "systems/wall/components.h"
#include "systems/wall/footprint.h"

namespace lintel {

// The plan of one layer: nearly always one piece, but there may be none or
// several.
using LayerPlan = absl::InlinedVector<WallFootprint, 1>;

// Divides a wall's footprint, or a piece of it, among the wall's layers. The
// plans fill it exactly, and neighbours have the same corners where they touch.
std::vector<LayerPlan> SplitIntoLayers(const WallFootprint& whole,
                                       const WallAxis& axis);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_LAYER_PLANS_H_
