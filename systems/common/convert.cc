#include "systems/common/convert.h"

#include <algorithm>
#include <cmath>

namespace lintel {
namespace {

template <typename Xyz>
void SetXyz(const Vec3& value, Xyz& xyz) {
  xyz.set_x(value.x);
  xyz.set_y(value.y);
  xyz.set_z(value.z);
}

}  // namespace

Ring ToRing(const v1::Polygon& polygon) {
  Ring ring;
  ring.reserve(polygon.points_size());
  for (const v1::Point& point : polygon.points()) {
    if (ring.empty() || ring.back() != ToVec2(point)) {
      ring.push_back(ToVec2(point));
    }
  }
  if (ring.size() > 1 && ring.back() == ring.front()) ring.pop_back();
  return ring;
}

v1::Polygon PolygonOf(RingView ring) {
  v1::Polygon polygon;
  for (const Vec2 point : ring) *polygon.add_points() = PointOf(point);
  return polygon;
}

Shape ToShape(const v1::Polygon& outline,
              const google::protobuf::RepeatedPtrField<v1::Polygon>& holes) {
  Shape shape = {ToRing(outline)};
  for (const v1::Polygon& hole : holes) shape.holes.push_back(ToRing(hole));
  return shape;
}

Centreline ToCentreline(const v1::Point& start, const v1::Point& end,
                        double bulge) {
  const double chord = Distance(ToVec2(start), ToVec2(end));
  const bool straight = std::min(std::abs(bulge), chord / 2) <=
                        std::clamp(0.005 * chord, 0.005, 0.03);
  return {ToVec2(start), ToVec2(end), straight ? 0 : bulge};
}

Ring PlacedInPlan(Ring ring, const Transform& transform) {
  for (Vec2& point : ring) point = InPlan(transform.Apply(AtHeight(point, 0)));
  return ring;
}

Transform ToTransform(const v1::Transform* transform) {
  if (transform == nullptr) return {};
  return {ToVec3(transform->position()), ToQuaternion(transform->rotation()),
          ToVec3(transform->scale())};
}

v1::Transform ToProto(const Transform& transform) {
  const Transform identity;
  v1::Transform proto;
  if (transform.position != identity.position) {
    SetXyz(transform.position, *proto.mutable_position());
  }
  if (transform.rotation != identity.rotation) {
    const auto [x, y, z, w] = transform.rotation;
    SetXyz({x, y, z}, *proto.mutable_rotation());
    proto.mutable_rotation()->set_w(w);
  }
  if (transform.scale != identity.scale) {
    SetXyz(transform.scale, *proto.mutable_scale());
  }
  return proto;
}

}  // namespace lintel
