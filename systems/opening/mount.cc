#include "systems/opening/mount.h"

namespace lintel {

Frame Mount::InMiddle(double x) const { return frame * Frame::At({-x, 0, 0}); }

Frame Mount::OnFace(double x, bool front) const {
  const Frame face = front ? Frame::At({0, 0, half_thickness})
                           : Frame{{0, 0, -half_thickness}, {0, 1, 0, 0}};
  return frame * face * Frame::At({-x, 0, 0});
}

Mount MountInWall(const WallAxis& axis, double x) {
  const auto [point, tangent] = axis.line.At(axis.StationOf(x));
  return {{AtHeight(point, 0), Quaternion::Toward(tangent)},
          axis.half_thickness};
}

double LengthOfRoofWall(const v1::RoofSegment& segment, v1::RoofFace face) {
  const bool end = face == v1::ROOF_FACE_LEFT || face == v1::ROOF_FACE_RIGHT;
  return (end ? segment.depth() : segment.width()) + segment.wall_thickness();
}

Mount MountInRoof(const v1::RoofSegment& segment, v1::RoofFace face, double x) {
  const bool end = face == v1::ROOF_FACE_LEFT || face == v1::ROOF_FACE_RIGHT;
  const double sense =
      face == v1::ROOF_FACE_BACK || face == v1::ROOF_FACE_RIGHT ? -1 : 1;
  const Vec2 along = end ? Vec2{0, sense} : Vec2{sense, 0};
  const double length = LengthOfRoofWall(segment, face);
  const double out = (end ? segment.width() : segment.depth()) / 2;
  return {{AtHeight(Turned({x - length / 2, out}, along), 0),
           Quaternion::Toward(along)},
          segment.wall_thickness() / 2};
}

}  // namespace lintel
