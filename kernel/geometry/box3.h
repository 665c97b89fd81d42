#ifndef LINTEL_KERNEL_GEOMETRY_BOX3_H_
#define LINTEL_KERNEL_GEOMETRY_BOX3_H_

#include <algorithm>

#include "kernel/geometry/transform.h"
#include "kernel/geometry/vector.h"

namespace lintel {

// A closed, axis-aligned box in space. It starts empty.
struct Box3 {
  bool empty() const { return !(min.x <= max.x); }
  Vec3 size() const { return max - min; }
  Vec3 centre() const { return (min + max) * 0.5; }

  void Add(const Vec3& p) { Add(Box3{p, p}); }
  void Add(const Box3& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y),
           std::min(min.z, other.min.z)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y),
           std::max(max.z, other.max.z)};
  }
  Box3 Grown(double margin) const {
    return {min - Vec3{margin, margin, margin},
            max + Vec3{margin, margin, margin}};
  }
  bool Touches(const Box3& other) const {
    return min.x <= other.max.x && other.min.x <= max.x &&
           min.z <= other.max.z && other.min.z <= max.z &&
           min.y <= other.max.y && other.min.y <= max.y;
  }
  // Returns the bounds of this box once `matrix` has moved it.
  Box3 Placed(const Matrix& matrix) const {
    Box3 placed;
    if (empty()) return placed;
    for (const double x : {min.x, max.x}) {
      for (const double y : {min.y, max.y}) {
        for (const double z : {min.z, max.z}) {
          placed.Add(matrix.Apply({x, y, z}));
        }
      }
    }
    return placed;
  }
  Box plan() const { return {InPlan(min), InPlan(max)}; }

  friend bool operator==(const Box3&, const Box3&) = default;

  Vec3 min = {Box::kFar, Box::kFar, Box::kFar};
  Vec3 max = {-Box::kFar, -Box::kFar, -Box::kFar};
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_BOX3_H_
