#ifndef LINTEL_SYSTEMS_ROOF_JOINT_H_
#define LINTEL_SYSTEMS_ROOF_JOINT_H_

#include <memory>
#include <string_view>
#include <vector>

#include "systems/roof/deck.h"
#include "systems/roof/join.h"

namespace lintel {

// A roof's segments, and those of the siblings that it is joined to. Every roof
// that has a segment has this component.
struct RoofJoint {
  static constexpr std::string_view kName = "_RoofJoint";

  Box Bounds() const { return bounds.plan(); }
  const Box3& Shown() const { return bounds; }

  friend bool operator==(const RoofJoint& a, const RoofJoint& b) {
    return a.digest == b.digest && a.placement == b.placement;
  }

  // The roof's own segments come first.
  std::vector<PlacedSegment> segments;
  // Keeps the shapes of `segments` alive.
  std::vector<std::shared_ptr<const SegmentShape>> shapes;
  // A hash of `segments`.
  Digest digest;
  // Takes the roof's frame to its parent's.
  Matrix placement;
  // The bounds of the roof's own segments, and the height of their lowest foot,
  // both in the parent's frame.
  Box3 bounds;
  double foot = Box::kFar;
};

// Returns the underside of each of the roof's own segments.
std::vector<Underside> UndersidesOf(const RoofJoint& roof);

// A straight stretch in plan, with the attic to its left.
struct AtticEdge {
  Vec2 from;
  Vec2 to;
};

// Returns where the roof's own walls and slopes bound its attic, at the height
// `y` in its parent's frame. A segment whose foot is over 0.5 m above that
// height encloses nothing there.
std::vector<AtticEdge> AtticEdgesAt(const RoofJoint& roof, double y);

// Returns all that is under the decks of the roof's own segments, and in none
// of them, once `frame` has moved it. Of the roof, only its walls are in there.
Solid UnderDecks(const RoofJoint& roof, const Matrix& frame, Csg& csg);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_JOINT_H_
