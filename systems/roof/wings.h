#ifndef LINTEL_SYSTEMS_ROOF_WINGS_H_
#define LINTEL_SYSTEMS_ROOF_WINGS_H_

#include <optional>
#include <vector>

#include "systems/roof/outline.h"

namespace lintel {

// A convex part of an outline whose sides each run along some edge of it. An L
// has two wings, which share its corner.
//
// The roof of a wing is the lowest of its sides' slopes, and the roof of an
// outline is the highest of its wings' roofs. That has no step, whatever the
// pitches, except where a gable rises over another wing.
struct Wing {
  struct Side {
    // The side's first corner, and its unit normal toward the wing.
    Vec2 corner;
    Vec2 inward;
    EdgeProfile profile;
    // True for a gable that has more of the outline in front of it.
    bool over_roof = false;
  };

  // The sides in counter-clockwise order.
  std::vector<Side> sides;
};

// Returns all the wings of an outline, or nothing if there are too many or the
// thread's Work is halted.
//
// Where a gable or a steeper slope is in line with its neighbour, a wing also
// ends square to the edge, with a slope of its own. A gable in the middle of a
// straight wall thus gets a roof that meets the main one in two valleys.
std::optional<std::vector<Wing>> WingsOf(const RoofOutline& outline);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_WINGS_H_
