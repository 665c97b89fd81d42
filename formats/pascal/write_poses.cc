#include <algorithm>
#include <boost/json/array.hpp>
#include <cmath>

#include "formats/pascal/writers.h"
#include "systems/common/convert.h"

namespace lintel::pascal {
namespace {

using boost::json::array;

array ListOf(const Vec3& v) { return {v.x, v.y, v.z}; }

// So that 0.15 comes back as 0.15.
double YawOf(const Quaternion& q) {
  const double yaw = 2 * std::atan2(q.y + 0.0, q.w);
  const double round = std::round(yaw * 1e9) / 1e9;
  return std::abs(round - yaw) < 1e-14 ? round : yaw;
}

// The inverse of Quaternion::Euler. A plain yaw stays one, however large.
Vec3 AnglesOf(const Quaternion& q) {
  if (q.x == 0 && q.z == 0) return {0, YawOf(q), 0};
  const auto [x, y, z] = Matrix::Of({.rotation = q}).axes;
  const double yaw = std::atan2(z.x, std::hypot(z.y, z.z));
  if (std::hypot(z.y, z.z) < 1e-8) return {std::atan2(y.z, y.y), yaw, 0};
  return Vec3{std::atan2(-z.y, z.z), yaw, std::atan2(-y.x, x.x)} + Vec3{};
}

// A plugin's fields may share these names and mean something else.
void WriteForeignPose(const Transform& pose, Object& json) {
  const auto is_triple = [](const boost::json::value& member) {
    return member.is_array() && member.get_array().size() == 3 &&
           std::ranges::all_of(member.get_array(),
                               &boost::json::value::is_number);
  };
  const boost::json::value* const position = json.if_contains("position");
  if (position != nullptr ? is_triple(*position) : pose.position != Vec3{}) {
    json["position"] = ListOf(pose.position);
  }
  const boost::json::value* const rotation = json.if_contains("rotation");
  if (rotation != nullptr && rotation->is_number()) {
    json["rotation"] = YawOf(pose.rotation);
  } else if (rotation != nullptr ? is_triple(*rotation)
                                 : pose.rotation != Quaternion{}) {
    json["rotation"] = ListOf(AnglesOf(pose.rotation));
  }
}

}  // namespace

void WritePose(const v1::Node& node, const v1::Node* parent, Object& json) {
  Transform pose = ToTransform(&node.transform());
  if (node.has_foreign()) return WriteForeignPose(pose, json);
  const bool has_angles = node.has_building() || node.has_door() ||
                          node.has_window() || node.has_item();
  if (!has_angles && !node.has_roof() && !node.has_roof_segment() &&
      !node.has_stair() && !node.has_column()) {
    return;
  }
  // The editor stores the half turn of an item on the back of a wall.
  const bool in_wall = parent != nullptr &&
                       (parent->has_wall() || (parent->has_roof_segment() &&
                                               node.item().has_roof_face()));
  if (in_wall && node.item().mount() == v1::Item::MOUNT_WALL_BACK) {
    pose.rotation = Quaternion{0, 1, 0, 0} * pose.rotation;
  }
  const auto put = [&](std::string_view key, boost::json::value member,
                       bool is_set) {
    if (is_set || !json.contains(key)) json[key] = std::move(member);
  };
  put("position", ListOf(pose.position), pose.position != Vec3{});
  put("rotation",
      has_angles ? ListOf(AnglesOf(pose.rotation))
                 : boost::json::value(YawOf(pose.rotation)),
      pose.rotation != Quaternion{});
}

void WriteCorrection(const v1::Transform& correction, Object& asset) {
  const auto [position, rotation, scale] = ToTransform(&correction);
  asset["offset"] = ListOf(position);
  asset["rotation"] = ListOf(AnglesOf(rotation));
  asset["scale"] = ListOf(scale);
}

}  // namespace lintel::pascal
