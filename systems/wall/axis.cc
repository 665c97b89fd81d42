#include "systems/wall/axis.h"

#include "systems/common/convert.h"
#include "systems/common/layers.h"

namespace lintel {

Centreline ReferenceLineOf(const v1::Wall& wall) {
  return ToCentreline(wall.start(), wall.end(), wall.bulge());
}

double ReferenceOffsetOf(const v1::Wall& wall) {
  switch (wall.reference()) {
    case v1::Wall::REFERENCE_FRONT:
      return ThicknessOf(wall) / 2;
    case v1::Wall::REFERENCE_BACK:
      return -ThicknessOf(wall) / 2;
    default:
      return 0;
  }
}

Centreline OffsetLine(const Centreline& line, double to_left) {
  if (to_left == 0) return line;
  const auto shift_at = [&](double station, double distance) {
    return Turned(Left(line.At(station).tangent), line.direction()) * distance;
  };
  const double scale = line.curved() ? 1 - to_left / line.radius() : 1;
  if (scale <= 0) {
    const Vec2 centre = line.start() + shift_at(0, line.radius());
    return {centre, centre, 0};
  }
  return {line.start() + shift_at(0, to_left),
          line.end() + shift_at(line.length(), to_left),
          -line.At(line.length() / 2).point.y * scale};
}

Centreline CentrelineOf(const v1::Wall& wall) {
  return OffsetLine(ReferenceLineOf(wall), -ReferenceOffsetOf(wall));
}

WallAxis AxisOf(const v1::Wall& wall) {
  WallAxis axis = {CentrelineOf(wall), ThicknessOf(wall) / 2,
                   ReferenceOffsetOf(wall)};
  axis.layers.reserve(wall.layers_size());
  for (const v1::Layer& layer : wall.layers()) {
    axis.layers.push_back({layer.material(), layer.thickness()});
  }
  return axis;
}

}  // namespace lintel
