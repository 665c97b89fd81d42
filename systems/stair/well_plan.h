#ifndef LINTEL_SYSTEMS_STAIR_WELL_PLAN_H_
#define LINTEL_SYSTEMS_STAIR_WELL_PLAN_H_

#include "systems/stair/layout.h"
#include "systems/stair/wells.h"

namespace lintel {

// Returns the stairwell that a stair would cut, in the frame that `placement`
// takes the stair to. The well's margin is not added at the head, where it
// would leave a gap.
StairWell WellOf(const v1::Stair& stair, const Segments& segments,
                 const StairLayout& layout, const Transform& placement);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_STAIR_WELL_PLAN_H_
