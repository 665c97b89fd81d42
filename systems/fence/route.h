#ifndef LINTEL_SYSTEMS_FENCE_ROUTE_H_
#define LINTEL_SYSTEMS_FENCE_ROUTE_H_

#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"
#include "lintel/v1/fences.pb.h"

namespace lintel {

// A fence's centreline as a polyline, addressed by distance along it. At and
// Strip give results relative to start(), and need a length above zero.
class Route {
 public:
  explicit Route(const v1::Fence& fence);

  Vec2 start() const { return start_; }
  double length() const { return distances_.back(); }

  // Returns the frame at `distance` along the line, with +X along the line.
  Frame At(double distance) const;
  // Returns the outline of a stretch of the line, `width` across. It is empty
  // unless the length of the stretch and the width are both above zero.
  Ring Strip(Interval stretch, double width) const;

 private:
  void Append(Vec2 point);

  Vec2 start_;
  std::vector<Vec2> points_ = {{0, 0}};
  std::vector<double> distances_ = {0};
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FENCE_ROUTE_H_
