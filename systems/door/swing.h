#ifndef LINTEL_SYSTEMS_DOOR_SWING_H_
#define LINTEL_SYSTEMS_DOOR_SWING_H_

#include <vector>

#include "kernel/geometry/polygon.h"
#include "lintel/v1/openings.pb.h"

namespace lintel {

// The quarter circle that a leaf sweeps, in its door's plan.
struct Swing {
  // The hinge, and then the arc from shut to open. It is convex.
  Ring Sector() const;

  Vec2 hinge;
  // From the hinge to the leaf's other edge.
  Vec2 shut;
  Vec2 open;
};

// None unless the door has hinged leaves.
std::vector<Swing> SwingsOf(const v1::Door& door);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_DOOR_SWING_H_
