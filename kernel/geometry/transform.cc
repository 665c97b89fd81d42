#include "kernel/geometry/transform.h"

#include <algorithm>
#include <cmath>

namespace lintel {

Quaternion Quaternion::Yaw(double radians) {
  return {0, std::sin(radians / 2), 0, std::cos(radians / 2)};
}

Quaternion Quaternion::Toward(Vec2 direction) {
  return Yaw(-AngleOf(direction));
}

Quaternion Quaternion::Euler(const Vec3& radians) {
  const Vec3 half = radians * 0.5;
  return Quaternion{std::sin(half.x), 0, 0, std::cos(half.x)} * Yaw(radians.y) *
         Quaternion{0, 0, std::sin(half.z), std::cos(half.z)};
}

Quaternion Quaternion::Turn(const Vec3& radians) {
  const double half = Length(radians) / 2;
  const Vec3 axis = lintel::Normalized(radians) * std::sin(half);
  return {axis.x, axis.y, axis.z, std::cos(half)};
}

Quaternion Quaternion::Facing(const Vec3& direction) {
  const double pitch = AngleOf({Length(InPlan(direction)), direction.y});
  return Yaw(AngleOf({-direction.z, -direction.x})) * Turn({pitch, 0, 0});
}

Quaternion Quaternion::Normalized(double x, double y, double z, double w) {
  // Dividing by the largest first keeps the squares from underflowing.
  const double largest =
      std::max({std::abs(x), std::abs(y), std::abs(z), std::abs(w)});
  if (largest == 0) return {};
  const Quaternion q = {x / largest, y / largest, z / largest, w / largest};
  const double length =
      std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  return {q.x / length, q.y / length, q.z / length, q.w / length};
}

Vec3 Quaternion::Rotate(const Vec3& v) const {
  const Vec3 axis = {x, y, z};
  const Vec3 twice = Cross(axis, v) * 2;
  return v + twice * w + Cross(axis, twice);
}

Quaternion operator*(const Quaternion& a, const Quaternion& b) {
  return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
          a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
          a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
          a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

Quaternion Slerp(const Quaternion& a, const Quaternion& b, double t) {
  const Quaternion between = Quaternion{-a.x, -a.y, -a.z, a.w} * b;
  const Vec3 axis =
      Vec3{between.x, between.y, between.z} * (between.w < 0 ? -1 : 1);
  const double angle = 2 * std::atan2(Length(axis), std::abs(between.w));
  return a * Quaternion::Turn(Normalized(axis) * (angle * t));
}

Transform operator*(const Frame& outer, const Transform& inner) {
  const Quaternion q = outer.rotation * inner.rotation;
  return {outer.Apply(inner.position) + Vec3{},
          {q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w + 0.0},
          inner.scale};
}

Matrix Matrix::Of(const Transform& transform) {
  const auto& [position, rotation, scale] = transform;
  return {{rotation.Rotate({scale.x, 0, 0}), rotation.Rotate({0, scale.y, 0}),
           rotation.Rotate({0, 0, scale.z})},
          position};
}

Matrix Squared(const Transform& transform) {
  const auto tidy = [](double value) {
    return std::abs(value - std::round(value)) < 1e-12 ? std::round(value) + 0.0
                                                       : value;
  };
  Matrix matrix = Matrix::Of(transform);
  for (Vec3& axis : matrix.axes) {
    axis = {tidy(axis.x), tidy(axis.y), tidy(axis.z)};
  }
  return matrix;
}

std::optional<Matrix> Matrix::Inverse() const {
  const double volume = Dot(axes[0], Cross(axes[1], axes[2]));
  if (std::abs(volume) < 1e-12) return std::nullopt;
  const Vec3 x = Cross(axes[1], axes[2]) * (1 / volume);
  const Vec3 y = Cross(axes[2], axes[0]) * (1 / volume);
  const Vec3 z = Cross(axes[0], axes[1]) * (1 / volume);
  Matrix inverse = {{{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}}};
  inverse.origin = inverse.ApplyLinear(origin) * -1;
  return inverse;
}

Matrix operator*(const Matrix& outer, const Matrix& inner) {
  return {{outer.ApplyLinear(inner.axes[0]), outer.ApplyLinear(inner.axes[1]),
           outer.ApplyLinear(inner.axes[2])},
          outer.Apply(inner.origin)};
}

std::optional<Transform> Decomposed(const Matrix& m) {
  constexpr double kSkew = 1e-7;
  const double hand = DeterminantOf(m) < 0 ? -1 : 1;
  const Vec3 scale = {hand * Length(m.axes[0]), Length(m.axes[1]),
                      Length(m.axes[2])};
  if (!std::isnormal(scale.x * scale.y * scale.z)) return std::nullopt;
  const Vec3 x = m.axes[0] * (1 / scale.x);
  const Vec3 y = m.axes[1] * (1 / scale.y);
  const Vec3 z = m.axes[2] * (1 / scale.z);
  if (std::abs(Dot(x, y)) + std::abs(Dot(y, z)) + std::abs(Dot(z, x)) > kSkew) {
    return std::nullopt;
  }
  // Each row is the quaternion times one of its own components. The row of the
  // largest component is the most exact.
  const double rows[4][4] = {
      {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
      {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
      {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
      {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
  int best = 3;
  for (int i = 0; i < 3; ++i) {
    if (rows[i][i] > rows[best][best]) best = i;
  }
  const auto unless_one = [](double factor) {
    return std::abs(std::abs(factor) - 1) < 1e-12 ? std::round(factor) : factor;
  };
  const auto [qx, qy, qz, qw] = rows[best];
  return Transform{
      m.origin,
      Quaternion::Normalized(qx, qy, qz, qw),
      {unless_one(scale.x), unless_one(scale.y), unless_one(scale.z)}};
}

}  // namespace lintel
