#ifndef LINTEL_SYSTEMS_WALL_JUNCTION_H_
#define LINTEL_SYSTEMS_WALL_JUNCTION_H_

#include <string_view>

#include "absl/container/inlined_vector.h"
#include "systems/wall/meeting.h"

namespace lintel {

// The shape of one end of a wall, from its right face to its left as seen
// looking along the wall from that end. x is the distance in from the endpoint,
// and y, which only grows, the distance to the left.
using EndCut = absl::InlinedVector<Vec2, 4>;

// Cuts the end of one wall to fit the others at a Meeting. The cuts of all the
// walls there fill the junction without gap or overlap, except where Mitred
// leaves a corner square.
class Junction {
 public:
  Junction(const WallEnd& own, double tolerance, WallSearch search);

  // True if over Meeting::kMaxEnds ends meet. The end is then joined to
  // nothing.
  bool too_large() const { return too_large_; }
  // True if the end is joined to nothing.
  bool free() const { return arms_.size() == 1 && !in_sliver_; }

  EndCut Square() const;
  // Returns the cut in which each face runs on to where it crosses the next
  // wall's. A face stops square at the endpoint instead if the two are
  // parallel, or if the crossing is further away than five times the thicker
  // wall's thickness.
  EndCut Mitred() const;
  // Returns the mitred cut, stopped at the face of any wall that passes
  // through.
  EndCut Trimmed() const;

 private:
  // A wall leaving the junction. A wall that passes through has two arms.
  struct Arm {
    // A point on the arm's centreline, relative to the hub.
    Vec2 origin;
    Vec2 direction;
    double half_thickness;
    bool passes_through;
    // Arms are sorted by bearing, in radians, and then by wall id.
    double bearing;
    std::string_view id;
    bool is_own = false;
  };

  void AddArm(const Related<WallAxis>& wall, Vec2 origin, Vec2 direction,
              bool passes_through);
  void AddPassing(const Related<WallAxis>& wall);
  void SortArms();
  const Arm& own() const { return arms_[own_]; }

  Vec2 hub_;
  // The arms in counter-clockwise order.
  absl::InlinedVector<Arm, 4> arms_;
  size_t own_ = 0;
  bool too_large_ = false;
  bool in_sliver_ = false;
};

// Returns the cut's x at `y`.
double DepthAt(const EndCut& cut, double y);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_JUNCTION_H_
