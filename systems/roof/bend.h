#ifndef LINTEL_SYSTEMS_ROOF_BEND_H_
#define LINTEL_SYSTEMS_ROOF_BEND_H_

#include <algorithm>
#include <cmath>

#include "kernel/geometry/transform.h"
#include "lintel/v1/roofs.pb.h"

namespace lintel {

// A v1::Bend, which maps a straight plan to a curved one.
struct PlanBend {
  static PlanBend Of(const v1::Bend& bend) {
    return {{bend.centre().x(), bend.centre().z()}, bend.radius()};
  }

  bool curved() const { return radius > 1e-3; }

  // Returns the frame that carries what is drawn at this `x` of the straight
  // plan, unchanged in shape, to its place on the curve.
  Frame At(double x) const {
    if (!curved()) return {};
    const Quaternion turn =
        Quaternion::Yaw((centre.x - x) / (centre.y < 0 ? -radius : radius));
    return {AtHeight(centre, 0) - turn.Rotate({x, 0, centre.y}), turn};
  }
  Vec3 Apply(const Vec3& point) const { return At(point.x).Apply(point); }

  // Returns how many straight pieces stand for a `length` along X.
  int PiecesIn(double length) const {
    return curved() ? std::clamp(std::ceil(length / 0.4), 4.0, 32.0) : 1;
  }

  Vec2 centre;
  double radius = 0;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_ROOF_BEND_H_
