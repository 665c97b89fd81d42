#ifndef LINTEL_KERNEL_GEOMETRY_TRANSFORM_H_
#define LINTEL_KERNEL_GEOMETRY_TRANSFORM_H_

#include <array>
#include <optional>

#include "kernel/geometry/vector.h"

namespace lintel {

// A rotation, as a quaternion of unit length.
struct Quaternion {
  // Returns a rotation about +Y. A quarter turn takes +X to -Z.
  static Quaternion Yaw(double radians);
  // Returns the yaw that takes +X to `direction`, in plan.
  static Quaternion Toward(Vec2 direction);
  // Returns the rotation Rx Ry Rz, which turns about Z first and about X last.
  static Quaternion Euler(const Vec3& radians);
  // Returns a rotation about the vector `radians`, by an angle of its length.
  static Quaternion Turn(const Vec3& radians);
  // Returns the rotation that takes -Z to `direction`, and leaves +X level.
  static Quaternion Facing(const Vec3& direction);
  // Scales any four numbers to unit length. Returns the identity if all are
  // zero.
  static Quaternion Normalized(double x, double y, double z, double w);

  Vec3 Rotate(const Vec3& v) const;

  friend Quaternion operator*(const Quaternion& a, const Quaternion& b);
  friend bool operator==(const Quaternion&, const Quaternion&) = default;

  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
};

// Returns the rotation at the fraction `t` of the shorter way from `a` to `b`,
// at an even rate.
Quaternion Slerp(const Quaternion& a, const Quaternion& b, double t);

// A rigid frame: a rotation, then a translation.
struct Frame {
  static Frame At(const Vec3& position) { return {.position = position}; }

  Vec3 Apply(const Vec3& point) const {
    return position + rotation.Rotate(point);
  }

  friend Frame operator*(const Frame& outer, const Frame& inner) {
    return {outer.Apply(inner.position), outer.rotation * inner.rotation};
  }
  friend bool operator==(const Frame&, const Frame&) = default;

  Vec3 position;
  Quaternion rotation;
};

// A scale, then a rotation, then a translation.
struct Transform {
  Vec3 Apply(const Vec3& p) const {
    return position + rotation.Rotate(Scaled(p, scale));
  }

  // The result's position and rotation hold no negative zero, so equal ones are
  // equal bit for bit. The scale is that of `inner`, unchanged.
  friend Transform operator*(const Frame& outer, const Transform& inner);
  friend bool operator==(const Transform&, const Transform&) = default;

  Vec3 position;
  Quaternion rotation;
  Vec3 scale = {1, 1, 1};
};

// An affine map. Unlike a Transform, it can represent any composition, shear
// included.
struct Matrix {
  static Matrix Of(const Transform& transform);

  Vec3 Apply(const Vec3& p) const { return origin + ApplyLinear(p); }
  Vec3 ApplyLinear(const Vec3& v) const {
    return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
  }

  // Returns the inverse, or nothing if the determinant is within 1e-12 of zero.
  std::optional<Matrix> Inverse() const;

  friend Matrix operator*(const Matrix& outer, const Matrix& inner);
  friend bool operator==(const Matrix&, const Matrix&) = default;

  std::array<Vec3, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3 origin;
};

inline double DeterminantOf(const Matrix& m) {
  return Dot(m.axes[0], Cross(m.axes[1], m.axes[2]));
}

// Returns the transform that `m` is the matrix of, or nothing if `m` shears or
// flattens. A mirror is given as a negative scale along X.
std::optional<Transform> Decomposed(const Matrix& m);

// Returns the matrix that turns the normals of a surface which `m` moves. They
// must be normalised afterwards.
inline Matrix NormalMatrixOf(const Matrix& m) {
  const auto& [x, y, z] = m.axes;
  const double sign = DeterminantOf(m) < 0 ? -1 : 1;
  return {{Cross(y, z) * sign, Cross(z, x) * sign, Cross(x, y) * sign}};
}

// Returns the transform's matrix without the rounding errors of quarter turns,
// so that faces which are meant to be flush are exactly so.
Matrix Squared(const Transform& transform);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_TRANSFORM_H_
