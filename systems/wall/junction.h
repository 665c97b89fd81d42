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

// The shape of a Meeting, as one of its walls sees it. Their cuts tile it.
class Junction {
 public:
  Junction(const WallEnd& own, double tolerance, WallSearch search);

  bool too_large() const { return too_large_; }
  // Whether the end is joined to nothing.
  bool free() const { return arms_.size() == 1 && !in_sliver_; }

  EndCut Square() const;
  // Each face runs on to where it crosses the next wall's.
  EndCut Mitred() const;
  // Mitred, and stopped at the face of any wall that passes through.
  EndCut Trimmed() const;

 private:
  // A wall leaving the junction. One that passes through has two.
  struct Arm {
    // On its centreline, relative to the hub.
    Vec2 origin;
    Vec2 direction;
    double half_thickness;
    bool passes_through;
    // These order the arms.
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
  // Counter-clockwise.
  absl::InlinedVector<Arm, 4> arms_;
  size_t own_ = 0;
  bool too_large_ = false;
  bool in_sliver_ = false;
};

// The cut's x at `y`.
double DepthAt(const EndCut& cut, double y);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_JUNCTION_H_
