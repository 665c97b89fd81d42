#ifndef LINTEL_SYSTEMS_OPENING_DORMER_MOUNT_H_
#define LINTEL_SYSTEMS_OPENING_DORMER_MOUNT_H_

#include <utility>

#include "absl/strings/str_cat.h"
#include "lintel/v1/roof_fixtures.pb.h"
#include "systems/common/convert.h"
#include "systems/opening/mount.h"
#include "systems/opening/profile.h"
#include "systems/transform/transform.h"

// Where doors and windows sit in the walls of a dormer.

namespace lintel {

// Returns the frame on the middle plane of one of a dormer's walls, with +Z
// outward. Its origin is as high as the dormer's: in the middle of the front or
// the back wall, and at the front end of a side wall. No face means the front.
inline Frame WallOfDormer(const v1::Dormer& dormer, v1::RoofFace face) {
  const double side = dormer.width() / 2;
  switch (face) {
    case v1::ROOF_FACE_BACK:
      return {{0, 0, -dormer.depth()}, Quaternion::Toward({-1, 0})};
    case v1::ROOF_FACE_LEFT:
      return {{-side, 0, 0}, Quaternion::Toward({0, 1})};
    case v1::ROOF_FACE_RIGHT:
      return {{side, 0, 0}, Quaternion::Toward({0, -1})};
    default:
      return {};
  }
}

// Returns the x in WallOfDormer's frame from which an opening's x is measured.
inline double AnchorInDormer(const v1::Dormer& dormer, v1::RoofFace face,
                             v1::Anchor anchor) {
  if (anchor == v1::ANCHOR_UNSPECIFIED) return 0;
  Interval wall = {-dormer.width() / 2, dormer.width() / 2};
  if (face == v1::ROOF_FACE_LEFT) wall = {-dormer.depth(), 0};
  if (face == v1::ROOF_FACE_RIGHT) wall = {0, dormer.depth()};
  if (anchor == v1::ANCHOR_MIDDLE) return (wall.from + wall.to) / 2;
  return anchor == v1::ANCHOR_START ? wall.from : wall.to;
}

// Gives a door or window whose parent is `dormer` its Placement and RoofCutout.
template <typename Node, typename Opening>
void PlaceInDormer(Node& node, const Opening& opening,
                   const v1::Dormer& dormer) {
  const v1::RoofFace face = opening.roof_face();
  const bool in_side =
      face == v1::ROOF_FACE_LEFT || face == v1::ROOF_FACE_RIGHT;
  if (!dormer.has_depth() &&
      (face == v1::ROOF_FACE_BACK ||
       (in_side && opening.anchor() != v1::ANCHOR_UNSPECIFIED))) {
    return node.Warn(
        "opening-off-wall",
        absl::StrCat("its roof_face and anchor place it by the back of ",
                     node.parent_id(), ", which has no depth; set one"),
        {node.parent_id()});
  }
  const double shift = AnchorInDormer(dormer, face, opening.anchor());
  node.Set(Placement{WallOfDormer(dormer, face) * Frame::At({shift, 0, 0})});
  const Transform own = ToTransform(node.template Get<v1::Transform>());
  Ring profile =
      OpeningOutline::Of(opening).Hole(dormer.wall_thickness()).Trace();
  for (Vec2& point : profile) {
    point = {shift + own.position.x + point.x * own.scale.x,
             own.position.y + point.y * own.scale.y};
  }
  node.Set(RoofCutout{face, std::move(profile)});
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_OPENING_DORMER_MOUNT_H_
