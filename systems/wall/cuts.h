#ifndef LINTEL_SYSTEMS_WALL_CUTS_H_
#define LINTEL_SYSTEMS_WALL_CUTS_H_

#include <optional>

#include "lintel/v1/elements.pb.h"
#include "systems/wall/footprint.h"
#include "systems/wall/roofline.h"

namespace lintel {

// Returns the top of a wall once its `cuts` have lowered it. `under_roofs` is
// the top that roofs give it, if they give it one.
WallRoofline CutTop(const v1::Wall& wall, const WallFootprint& footprint,
                    const WallAxis& axis, const WallSpan& span,
                    const std::optional<WallRoofline>& under_roofs);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_CUTS_H_
