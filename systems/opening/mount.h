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
  // The hole's outline, which is convex, in the frame of that wall.
  Ring profile;
};

// Where a door, window or item sits in the wall or roof segment that holds it.
struct Mount {
  // Returns the placement that puts a node whose own x is `x` on the wall's
  // middle plane.
  Frame InMiddle(double x) const;
  // Like InMiddle, but puts the node against the front or the back face, with
  // +Z pointing away from the wall.
  Frame OnFace(double x, bool front) const;

  // The frame on the wall's middle plane at the node's x, with +X along the
  // wall.
  Frame frame;
  double half_thickness;
};

// Returns the mount at `x` in a wall's frame. On a curved wall it follows the
// arc.
Mount MountInWall(const WallAxis& axis, double x);
// Returns the mount in one wall of a roof segment, `x` from the wall's left end
// as seen from outside.
Mount MountInRoof(const v1::RoofSegment& segment, v1::RoofFace face, double x);

// Returns the length of one wall of a roof segment, from outside.
double LengthOfRoofWall(const v1::RoofSegment& segment, v1::RoofFace face);

// Returns the node's mount in its parent, or nothing if the parent offers no
// wall. The node's system must read OfParent<WallAxis> and
// OfParent<v1::RoofSegment>.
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
