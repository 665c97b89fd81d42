#ifndef LINTEL_SYSTEMS_COMMON_CONVERT_H_
#define LINTEL_SYSTEMS_COMMON_CONVERT_H_

#include "google/protobuf/repeated_ptr_field.h"
#include "kernel/geometry/centreline.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"
#include "lintel/v1/geometry.pb.h"

// Conversions between authored Protobuf values and the kernel's geometry types.
// A point's x and z in plan are a Vec2's x and y.

namespace lintel {

inline Vec2 ToVec2(const v1::Point& point) { return {point.x(), point.z()}; }

inline v1::Point PointOf(Vec2 point) {
  v1::Point proto;
  proto.set_x(point.x + 0.0);
  proto.set_z(point.y + 0.0);
  return proto;
}

inline v1::Vector VectorOf(const Vec3& point) {
  v1::Vector proto;
  proto.set_x(point.x + 0.0);
  proto.set_y(point.y + 0.0);
  proto.set_z(point.z + 0.0);
  return proto;
}

// Converts any message that has x, y and z. The result has no negative zero,
// which change tracking could not tell from zero.
template <typename Xyz>
Vec3 ToVec3(const Xyz& xyz) {
  return Vec3{xyz.x(), xyz.y(), xyz.z()} + Vec3{};
}

inline Quaternion ToQuaternion(const v1::Quaternion& q) {
  return Quaternion::Normalized(q.x(), q.y(), q.z(), q.w());
}

// Returns the polygon's points, less each that repeats the one before it, and a
// last one that repeats the first.
Ring ToRing(const v1::Polygon& polygon);
v1::Polygon PolygonOf(RingView ring);
Shape ToShape(const v1::Polygon& outline,
              const google::protobuf::RepeatedPtrField<v1::Polygon>& holes);

// Returns the line or arc from `start` to `end`. A bulge too small to see gives
// a straight line: the threshold is 0.5% of the chord, kept within 5 to 30 mm.
Centreline ToCentreline(const v1::Point& start, const v1::Point& end,
                        double bulge);

// Takes a ring from a node's own plan to its parent's, given the node's
// transform.
Ring PlacedInPlan(Ring ring, const Transform& transform);

// Returns the identity if `transform` is null.
Transform ToTransform(const v1::Transform* transform);

// Leaves out a position, rotation or scale that does nothing.
v1::Transform ToProto(const Transform& transform);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_CONVERT_H_
