#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "formats/pascal/migrate.h"
#include "formats/pascal/poses.h"
#include "systems/common/convert.h"
#include "systems/opening/mount.h"

namespace lintel::pascal {
namespace {

// Older files place a door, window or item in the roof segment's own frame, and
// name no face. This finds the face from the node's yaw, and makes the pose
// relative to that face.
template <typename Element>
void FindRoofFace(const v1::RoofSegment& segment, Element& element,
                  v1::Node& node) {
  if (element.has_roof_face()) return;
  const Transform pose = ToTransform(&node.transform());
  const Vec2 axis = InPlan(pose.rotation.Rotate({1, 0, 0}));
  for (const v1::RoofFace face : {v1::ROOF_FACE_FRONT, v1::ROOF_FACE_RIGHT,
                                  v1::ROOF_FACE_BACK, v1::ROOF_FACE_LEFT}) {
    const Frame frame = MountInRoof(segment, face, 0).frame;
    const Vec2 along = InPlan(frame.rotation.Rotate({1, 0, 0}));
    if (Distance(axis, along) > 0.001) continue;
    element.set_roof_face(face);
    const Vec2 in_face =
        Unturned(InPlan(pose.position - frame.position), along);
    SetTransform({AtHeight(in_face, pose.position.y)}, node);
  }
}

// Converts the pose of an item on a wall's face. The editor ignores its z,
// which in Lintel is the gap from the face. On the back face, the editor's
// rotation includes a turn of 180 degrees, which in Lintel the mount supplies.
void PutOnFace(v1::Node& node) {
  const v1::Item::Mount mount = node.item().mount();
  if (mount != v1::Item::MOUNT_WALL_FRONT &&
      mount != v1::Item::MOUNT_WALL_BACK) {
    return;
  }
  Transform pose = ToTransform(&node.transform());
  pose.position.z = 0;
  if (mount == v1::Item::MOUNT_WALL_BACK) {
    pose.rotation = Quaternion{0, -1, 0, 0} * pose.rotation;
  }
  SetTransform(pose, node);
}

}  // namespace

void MigrateMounts(v1::Scene& scene) {
  absl::flat_hash_map<std::string_view, const v1::Node*> hosts;
  for (const v1::Node& node : scene.nodes()) {
    if (node.has_wall() || node.has_roof_segment()) hosts[node.id()] = &node;
  }
  for (v1::Node& node : *scene.mutable_nodes()) {
    const auto host = hosts.find(node.parent());
    if (host == hosts.end()) continue;
    if (host->second->has_roof_segment()) {
      const v1::RoofSegment& segment = host->second->roof_segment();
      if (node.has_door()) FindRoofFace(segment, *node.mutable_door(), node);
      if (node.has_window()) {
        FindRoofFace(segment, *node.mutable_window(), node);
      }
      if (node.has_item()) FindRoofFace(segment, *node.mutable_item(), node);
    }
    if (host->second->has_wall() || node.item().has_roof_face()) {
      PutOnFace(node);
    }
  }
}

}  // namespace lintel::pascal
