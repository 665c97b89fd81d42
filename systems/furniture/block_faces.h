#ifndef LINTEL_SYSTEMS_FURNITURE_BLOCK_FACES_H_
#define LINTEL_SYSTEMS_FURNITURE_BLOCK_FACES_H_

#include <cmath>
#include <optional>

#include "lintel/v1/furniture.pb.h"
#include "systems/common/convert.h"

namespace lintel {

// Returns the frame of a face of a valid block, or nothing if the face has no
// area. Its origin is the mean of the face's corners, +Z points outward, and +X
// is level.
inline std::optional<Frame> FrameOfFace(const v1::Block& block,
                                        const v1::Block::Face& face) {
  const auto corner = [&](int i) {
    return ToVec3(block.vertices(face.corners(i % face.corners_size())));
  };
  Vec3 sum;
  Vec3 area;
  for (int i = 0; i < face.corners_size(); ++i) {
    sum = sum + corner(i);
    area = area + Cross(corner(i) - corner(0), corner(i + 1) - corner(0));
  }
  if (Length(area) < 1e-8) return std::nullopt;
  const Vec3 normal = Normalized(area);
  const double level = Length(InPlan(normal));
  const double yaw = level < 1e-8 ? 0 : AngleOf({normal.z, normal.x});
  return Frame{sum * (1.0 / face.corners_size()),
               Quaternion::Yaw(yaw) *
                   Quaternion::Euler({-std::atan2(normal.y, level), 0, 0})};
}

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_FURNITURE_BLOCK_FACES_H_
