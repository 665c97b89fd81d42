#ifndef LINTEL_SYSTEMS_ROOF_SOLIDS_H_
#define LINTEL_SYSTEMS_ROOF_SOLIDS_H_

#include "kernel/geometry/csg/csg.h"

namespace lintel {

// How far a segment's interior reaches below its foot, in metres. It takes
// away a porch, or an eave, that runs into the storey beneath.
inline constexpr double kInteriorDepth = 5;

// A roof segment as two solids. Alone, it is the first less the second.
struct SegmentSolids {
  // Its deck, shingles and walls, and all that they enclose.
  Solid envelope;
  // The space between its walls and under its deck.
  Solid interior;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_SOLIDS_H_
