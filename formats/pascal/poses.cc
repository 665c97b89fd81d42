#include "formats/pascal/poses.h"

#include <algorithm>
#include <cmath>

#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

using boost::json::array;

array TripleOf(const Vec3& v) { return {v.x, v.y, v.z}; }

// Returns the angle about the vertical axis. Rounding noise is removed, so that
// a yaw that was read as 0.15 is written as 0.15.
double YawOf(const Quaternion& q) {
  const double yaw = 2 * std::atan2(q.y + 0.0, q.w);
  const double round = std::round(yaw * 1e9) / 1e9;
  return std::abs(round - yaw) < 1e-14 ? round : yaw;
}

// Inverts Quaternion::Euler. A turn about the vertical axis alone always gives
// [0, yaw, 0], even beyond a quarter turn.
Vec3 AnglesOf(const Quaternion& q) {
  if (q.x == 0 && q.z == 0) return {0, YawOf(q), 0};
  const auto [x, y, z] = Matrix::Of({.rotation = q}).axes;
  const double yaw = std::atan2(z.x, std::hypot(z.y, z.z));
  if (std::hypot(z.y, z.z) < 1e-8) return {std::atan2(y.z, y.y), yaw, 0};
  return Vec3{std::atan2(-z.y, z.z), yaw, std::atan2(-y.x, x.x)} + Vec3{};
}

// A kind from one of the editor's plugins may use "position" or "rotation" for
// something else, so a value that does not look like a pose is left alone.
void WriteForeignPose(const Transform& pose, Object& json) {
  const auto is_triple = [](const boost::json::value& member) {
    return member.is_array() && member.get_array().size() == 3 &&
           std::ranges::all_of(member.get_array(),
                               &boost::json::value::is_number);
  };
  const boost::json::value* const position = json.if_contains("position");
  if (position != nullptr ? is_triple(*position) : pose.position != Vec3{}) {
    json["position"] = TripleOf(pose.position);
  }
  const boost::json::value* const rotation = json.if_contains("rotation");
  if (rotation != nullptr && rotation->is_number()) {
    json["rotation"] = YawOf(pose.rotation);
  } else if (rotation != nullptr ? is_triple(*rotation)
                                 : pose.rotation != Quaternion{}) {
    json["rotation"] = TripleOf(AnglesOf(pose.rotation));
  }
}

}  // namespace

Transform ReadPose(Fields& fields, std::string_view position_key) {
  Transform pose = {fields.Triple(position_key).value_or(Vec3{})};
  const std::optional<Json> rotation = fields.Peek("rotation");
  pose.rotation =
      rotation && rotation->is_array()
          ? Quaternion::Euler(fields.Triple("rotation").value_or(Vec3{}))
          : Quaternion::Yaw(fields.Number("rotation").value_or(0));
  return pose;
}

void SetTransform(const Transform& transform, v1::Node& node) {
  if (transform == Transform{}) return node.clear_transform();
  *node.mutable_transform() = ToProto(transform);
}

void WritePose(Pose form, const v1::Node& node, const v1::Node* parent,
               Object& json) {
  if (form == Pose::kNone) return;
  Transform pose = ToTransform(&node.transform());
  if (form == Pose::kAsImported) return WriteForeignPose(pose, json);
  // An item on the back of a wall is turned by 180 degrees. In Lintel its mount
  // supplies that turn, but in the editor it is part of the rotation.
  const bool in_wall = parent != nullptr &&
                       (parent->has_wall() || (parent->has_roof_segment() &&
                                               node.item().has_roof_face()));
  if (in_wall && node.item().mount() == v1::Item::MOUNT_WALL_BACK) {
    pose.rotation = Quaternion{0, 1, 0, 0} * pose.rotation;
  }
  Put(json, "position", TripleOf(pose.position), pose.position != Vec3{});
  Put(json, "rotation",
      form == Pose::kAngles ? TripleOf(AnglesOf(pose.rotation))
                            : boost::json::value(YawOf(pose.rotation)),
      pose.rotation != Quaternion{});
}

void WriteCorrection(const v1::Transform& correction, Object& asset) {
  const auto [position, rotation, scale] = ToTransform(&correction);
  asset["offset"] = TripleOf(position);
  asset["rotation"] = TripleOf(AnglesOf(rotation));
  asset["scale"] = TripleOf(scale);
}

}  // namespace lintel::pascal
