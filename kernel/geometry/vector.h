#ifndef LINTEL_KERNEL_GEOMETRY_VECTOR_H_
#define LINTEL_KERNEL_GEOMETRY_VECTOR_H_

#include <algorithm>
#include <cmath>
#include <limits>

namespace lintel {

// A point or a direction in a plane. In plan, `y` is the scene's z.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend bool operator==(Vec2, Vec2) = default;
  friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
  friend Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
};

inline double Dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
// Returns the cross product, which is positive if `b` points to the left of
// `a`.
inline double Cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double Length(Vec2 a) { return std::sqrt(Dot(a, a)); }
inline double Distance(Vec2 a, Vec2 b) { return Length(b - a); }
// Returns `a` turned a quarter turn, from +X toward +Y.
inline Vec2 Left(Vec2 a) { return {-a.y, a.x}; }
inline Vec2 Lerp(Vec2 a, Vec2 b, double t) { return a + (b - a) * t; }

// Returns `a` scaled to unit length, or +X if its length is zero.
inline Vec2 Normalized(Vec2 a) {
  const double length = Length(a);
  return length > 0 ? a / length : Vec2{1, 0};
}

// Returns the angle from +X, in (-pi, pi]. Vectors that compare equal give the
// same angle: the sign of a zero, which change tracking cannot see, does not
// matter.
inline double AngleOf(Vec2 a) { return std::atan2(a.y + 0.0, a.x + 0.0); }

// Turned rotates `a` by the angle from +X to the unit vector `axis`, and
// Unturned rotates it back.
inline Vec2 Turned(Vec2 a, Vec2 axis) { return axis * a.x + Left(axis) * a.y; }
inline Vec2 Unturned(Vec2 a, Vec2 axis) {
  return {Dot(axis, a), Cross(axis, a)};
}

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const Vec3&, const Vec3&) = default;
  friend Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend Vec3 operator*(const Vec3& a, double k) {
    return {a.x * k, a.y * k, a.z * k};
  }
};

inline double Dot(const Vec3& a, const Vec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vec3 Cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double Length(const Vec3& a) { return std::sqrt(Dot(a, a)); }

// Returns `a` scaled to unit length, or +Y if its length is zero.
inline Vec3 Normalized(const Vec3& a) {
  const double length = Length(a);
  return length > 0 ? a * (1 / length) : Vec3{0, 1, 0};
}

inline Vec3 Lerp(const Vec3& a, const Vec3& b, double t) {
  return a + (b - a) * t;
}
// Multiplies `a` by `factors`, axis by axis.
inline Vec3 Scaled(const Vec3& a, const Vec3& factors) {
  return {a.x * factors.x, a.y * factors.y, a.z * factors.z};
}

inline Vec2 InPlan(const Vec3& a) { return {a.x, a.z}; }
inline Vec3 AtHeight(Vec2 plan, double y) { return {plan.x, y, plan.y}; }

// A closed, axis-aligned rectangle. It starts empty.
struct Box {
  static constexpr double kFar = std::numeric_limits<double>::infinity();

  static Box Around(Vec2 a, Vec2 b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)},
            {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }

  bool empty() const { return !(min.x <= max.x && min.y <= max.y); }
  Vec2 size() const { return max - min; }
  Vec2 centre() const { return (min + max) / 2; }

  void Add(Vec2 p) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y)};
  }
  Box Grown(double margin) const {
    return {min - Vec2{margin, margin}, max + Vec2{margin, margin}};
  }
  bool Touches(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x &&
           min.y <= other.max.y && other.min.y <= max.y;
  }

  friend bool operator==(const Box&, const Box&) = default;

  Vec2 min = {kFar, kFar};
  Vec2 max = {-kFar, -kFar};
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_VECTOR_H_
