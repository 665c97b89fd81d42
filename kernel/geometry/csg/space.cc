#include "kernel/geometry/csg/space.h"

#include <numbers>

namespace lintel {

// Normals move by the inverse transpose: the cofactors over the determinant.
// Both sides of the inequality are multiplied by the square of the determinant.
HalfSpace HalfSpace::Placed(const Matrix& matrix) const {
  const auto& [x, y, z] = matrix.axes;
  const double volume = Dot(x, Cross(y, z));
  const Vec3 turned = (Cross(y, z) * normal.x + Cross(z, x) * normal.y +
                       Cross(x, y) * normal.z) *
                      volume;
  return {turned, offset * volume * volume + Dot(turned, matrix.origin), label};
}

// Sums the solid angles of triangles, by Van Oosterom and Strackee's formula.
double WindingNumber(absl::Span<const ConvexFace> faces, const Vec3& point) {
  double half_angles = 0;
  for (const auto& [corners, label] : faces) {
    for (size_t i = 2; i < corners.size(); ++i) {
      const Vec3 a = Normalized(corners[0] - point);
      const Vec3 b = Normalized(corners[i - 1] - point);
      const Vec3 c = Normalized(corners[i] - point);
      half_angles +=
          AngleOf({1 + Dot(a, b) + Dot(b, c) + Dot(c, a), Dot(a, Cross(b, c))});
    }
  }
  return half_angles / (2 * std::numbers::pi);
}

}  // namespace lintel
