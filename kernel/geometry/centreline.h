#ifndef LINTEL_KERNEL_GEOMETRY_CENTRELINE_H_
#define LINTEL_KERNEL_GEOMETRY_CENTRELINE_H_

#include "kernel/geometry/vector.h"

namespace lintel {

// A straight line or a circular arc, in plan.
//
// Its *chord frame* has the origin at `start` and +X toward `end`. A *station*
// is a distance along the line from `start`.
class Centreline {
 public:
  // A point of the line and its unit tangent, in the chord frame.
  struct Sample {
    Vec2 Offset(double to_left) const {
      return point + Left(tangent) * to_left;
    }

    Vec2 point;
    Vec2 tangent;
  };

  // Makes an arc whose middle lies `bulge` to the right of the chord, or a
  // straight line if `bulge` is 0. The arc is at most a semicircle.
  Centreline(Vec2 start, Vec2 end, double bulge);

  Vec2 start() const { return start_; }
  Vec2 end() const { return end_; }
  // Returns the unit vector from `start` toward `end`.
  Vec2 direction() const { return direction_; }
  double chord() const { return chord_; }
  double length() const { return length_; }
  bool curved() const { return half_turn_ != 0; }
  // Returns the radius, which is positive if the centre is to the left. The
  // line must be curved.
  double radius() const { return length_ / (2 * half_turn_); }

  // Returns the sample at `station`, which is exact at both ends. Beyond them
  // the line continues along its tangents.
  Sample At(double station) const;

  // Returns the station nearest to `local`, a point in the chord frame.
  double StationNear(Vec2 local) const;
  // Returns the distance to the line from a point in plan.
  double DistanceTo(Vec2 plan) const {
    const Vec2 local = ToChordFrame(plan);
    return Distance(local, At(StationNear(local)).point);
  }

  Vec2 ToPlan(Vec2 local) const { return start_ + Turned(local, direction_); }
  Vec2 ToChordFrame(Vec2 plan) const {
    return Unturned(plan - start_, direction_);
  }

  // Returns a box in plan that contains the line. It is tight for a straight
  // one.
  Box Bounds() const;

  friend bool operator==(const Centreline&, const Centreline&) = default;

 private:
  Vec2 start_;
  Vec2 end_;
  Vec2 direction_;
  double chord_;
  double length_;
  // Half the angle through which the tangent turns to the left.
  double half_turn_ = 0;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CENTRELINE_H_
