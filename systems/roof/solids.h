#ifndef LINTEL_SYSTEMS_ROOF_SOLIDS_H_
#define LINTEL_SYSTEMS_ROOF_SOLIDS_H_

#include <vector>

#include "kernel/geometry/csg/csg.h"

namespace lintel {

// How far a segment's interior reaches below its foot, in metres. The interior
// thus cuts away a porch roof, or an eave, that runs into the storey beneath.
inline constexpr double kInteriorDepth = 5;

// A roof segment as two solids. A segment that stands alone is its envelope
// less its interior.
struct SegmentSolids {
  // The deck, shingles and walls, and all that they enclose.
  Solid envelope;
  // The space between the walls and under the deck.
  Solid interior;
  // All that is under the deck's underside, out to the eaves at least. The part
  // of the envelope that lies in it is the segment's own gable and knee walls.
  Solid under_deck;
  // Likewise, all that is under the top of each of the segment's layers.
  std::vector<Solid> under_layers;
  // What seals the holes that the segment's inserts cut. See insert.h.
  Solid plugs;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_SOLIDS_H_
