#ifndef LINTEL_SYSTEMS_FENCE_ROUTE_H_
#define LINTEL_SYSTEMS_FENCE_ROUTE_H_

#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"
#include "lintel/v1/fences.pb.h"

namespace lintel {

// A fence's centreline as a polyline, by distance along it.
class Route {
 public:
  explicit Route(const v1::Fence& fence);

  Vec2 start() const { return start_; }
  double length() const { return distances_.back(); }

  // These two are relative to `start`, and need a length.

  // On the line, with +X along it.
  Frame At(double distance) const;
  // The outline of a stretch of the line, `width` across.
  Ring Strip(Interval stretch, double width) const;

 private:
  void Append(Vec2 point);

  Vec2 start_;
  std::vector<Vec2> points_ = {{0, 0}};
  std::vector<double> distances_ = {0};
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FENCE_ROUTE_H_
