#ifndef LINTEL_SYSTEMS_COMMON_CONVERT_H_
#define LINTEL_SYSTEMS_COMMON_CONVERT_H_

#include "google/protobuf/repeated_ptr_field.h"
#include "kernel/geometry/centreline.h"
#include "kernel/geometry/polygon.h"
#include "kernel/geometry/transform.h"
#include "lintel/v1/geometry.pb.h"

// Between authored values and the kernel's.

namespace lintel {

inline Vec2 ToVec2(const v1::Point& point) { return {point.x(), point.z()}; }

inline v1::Point PointOf(Vec2 point) {
  v1::Point proto;
  proto.set_x(point.x + 0.0);
  proto.set_z(point.y + 0.0);
  return proto;
}

// With no negative zero, which change tracking could not tell from zero.
template <typename Xyz>
Vec3 ToVec3(const Xyz& xyz) {
  return Vec3{xyz.x(), xyz.y(), xyz.z()} + Vec3{};
}

inline Quaternion ToQuaternion(const v1::Quaternion& q) {
  return Quaternion::Normalized(q.x(), q.y(), q.z(), q.w());
}

// Drops repeated points.
Ring ToRing(const v1::Polygon& polygon);
Shape ToShape(const v1::Polygon& outline,
              const google::protobuf::RepeatedPtrField<v1::Polygon>& holes);

// One that bulges too little to see is straight.
Centreline ToCentreline(const v1::Point& start, const v1::Point& end,
                        double bulge);

// A ring in a node's own plan, in its parent's.
Ring PlacedInPlan(Ring ring, const Transform& transform);

// The identity for null.
Transform ToTransform(const v1::Transform* transform);

// Leaves out a position, rotation or scale that does nothing.
v1::Transform ToProto(const Transform& transform);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_CONVERT_H_
