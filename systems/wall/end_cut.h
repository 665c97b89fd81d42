#ifndef LINTEL_SYSTEMS_WALL_END_CUT_H_
#define LINTEL_SYSTEMS_WALL_END_CUT_H_

#include <string_view>

#include "absl/container/inlined_vector.h"
#include "kernel/geometry/vector.h"
#include "systems/wall/components.h"

namespace lintel {

// The shape of one end of a wall, from its right face to its left as seen
// looking along the wall from that end. x is the distance in from the
// centreline's end, and y, which never falls, the distance to the left.
using EndCut = absl::InlinedVector<Vec2, 4>;

// Drops points that are on the line between their neighbours, or too near one.
EndCut Simplified(const EndCut& cut);

// Returns, at each y, the deeper of `cut` and the line x = depth + slope * y.
EndCut Deepened(const EndCut& cut, double depth, double slope);

// Returns the cut's x at `y`.
double DepthAt(const EndCut& cut, double y);

// A wall leaving a junction. A wall that passes through has two arms.
struct WallArm {
  // A mitre longer than this many half thicknesses would be a spike.
  static constexpr double kMitreLimit = 10;
  // The sine of an angle under which two walls are parallel.
  static constexpr double kParallel = 1e-6;

  double half() const { return axis->half_thickness; }
  // Returns a point of the arm's EndCut, relative to the hub.
  Vec2 At(double depth, double to_left) const {
    return origin + Left(direction) * to_left + direction * depth;
  }
  // Returns the depth at which the line `to_left` of the centreline crosses the
  // line `other_to_left` of that of `other`, which must not be parallel.
  double DepthOfCrossing(double to_left, const WallArm& other,
                         double other_to_left) const {
    return Cross(other.At(0, other_to_left) - At(0, to_left), other.direction) /
           Cross(direction, other.direction);
  }

  const WallAxis* axis;
  std::string_view id;
  // A point on the arm's centreline, relative to the hub.
  Vec2 origin;
  Vec2 direction;
  // True if the arm runs toward its wall's end, so the front is on its left.
  bool forward;
  bool passes_through;
  // Arms are sorted by bearing, in radians, and then by wall id.
  double bearing = 0;
  bool is_own = false;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_WALL_END_CUT_H_
