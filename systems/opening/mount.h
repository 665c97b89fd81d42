#ifndef LINTEL_SYSTEMS_OPENING_MOUNT_H_
#define LINTEL_SYSTEMS_OPENING_MOUNT_H_

#include <optional>
#include <string_view>

#include "kernel/geometry/transform.h"
#include "lintel/v1/elements.pb.h"
#include "lintel/v1/roofs.pb.h"
#include "systems/wall/components.h"

namespace lintel {

// The hole that a node makes in a wall of its parent roof segment.
struct RoofCutout {
  static constexpr std::string_view kName = "_RoofCutout";

  friend bool operator==(const RoofCutout&, const RoofCutout&) = default;

  v1::RoofFace face;
  // Convex, in that wall's frame.
  Ring profile;
};

// Where a door, window or item sits in the wall or roof segment that holds it.
struct Mount {
  // The placement that puts a node whose own x is `x` on the middle plane.
  Frame InMiddle(double x) const;
  // The same against the front or the back face, with +Z pointing away from it.
  Frame OnFace(double x, bool front) const;

  // At the node's x, on the middle plane.
  Frame frame;
  double half_thickness;
};

// On a curved wall the frame follows the arc.
Mount MountInWall(const WallAxis& axis, double x);
Mount MountInRoof(const v1::RoofSegment& segment, v1::RoofFace face, double x);

// For a node whose system reads OfParent<WallAxis> and
// OfParent<v1::RoofSegment>. Nothing if its parent offers no wall.
template <typename Node>
std::optional<Mount> MountOf(const Node& node, v1::RoofFace face, double x) {
  if (const auto* axis = node.template GetParent<WallAxis>()) {
    return MountInWall(*axis, x);
  }
  const auto* segment = node.template GetParent<v1::RoofSegment>();
  if (segment == nullptr || face == v1::ROOF_FACE_UNSPECIFIED) {
    return std::nullopt;
  }
  return MountInRoof(*segment, face, x);
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_MOUNT_H_
