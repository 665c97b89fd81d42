#ifndef LINTEL_SYSTEMS_DOOR_SWING_H_
#define LINTEL_SYSTEMS_DOOR_SWING_H_

#include <vector>

#include "kernel/geometry/polygon.h"
#include "lintel/v1/openings.pb.h"

namespace lintel {

// The quarter circle that a leaf sweeps, in its door's plan.
struct Swing {
  // Returns the swept area as a convex ring: the hinge, and then the arc from
  // shut to open.
  Ring Sector() const;

  Vec2 hinge;
  // The vectors from the hinge to the leaf's free edge, when shut and when
  // fully open.
  Vec2 shut;
  Vec2 open;
};

// Returns one swing for each hinged leaf. Sliding, folding and garage doors
// have none, nor has a bare hole, a door whose rows are all empty, or one whose
// frame fills its width.
std::vector<Swing> SwingsOf(const v1::Door& door);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DOOR_SWING_H_
