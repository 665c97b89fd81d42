#ifndef LINTEL_KERNEL_GEOMETRY_CSG_SPACE_H_
#define LINTEL_KERNEL_GEOMETRY_CSG_SPACE_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/box3.h"
#include "kernel/geometry/transform.h"
#include "kernel/geometry/vector.h"

// The plain values that solids are made from: half-spaces and faces.

namespace lintel {

// A number that the caller chooses, which a face keeps through every boolean.
using FaceLabel = uint32_t;

// The points p with Dot(normal, p) <= offset. The normal may have any length.
struct HalfSpace {
  static HalfSpace Through(const Vec3& point, const Vec3& outward,
                           FaceLabel label = 0) {
    return {outward, Dot(outward, point), label};
  }

  // Returns the other side of the same plane.
  HalfSpace operator-() const { return {normal * -1, -offset, label}; }
  // Returns this half-space once `matrix` has moved it. A matrix that flattens
  // space gives one with no normal.
  HalfSpace Placed(const Matrix& matrix) const;

  Vec3 normal;
  double offset;
  FaceLabel label = 0;
};

// An intersection of half-spaces.
using Convex = std::vector<HalfSpace>;

// Returns the intersection of both.
inline Convex operator&(Convex a, const Convex& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

// A convex polygon, counter-clockwise as seen from outside its solid.
struct ConvexFace {
  std::vector<Vec3> corners;
  FaceLabel label = 0;
};

// Returns how often `faces` wrap round `point`: 1 inside a closed surface and 0
// outside it, and a share of that near a gap.
double WindingNumber(absl::Span<const ConvexFace> faces, const Vec3& point);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_CSG_SPACE_H_
