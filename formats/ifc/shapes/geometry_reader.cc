#include "formats/ifc/shapes/geometry_reader.h"

#include <algorithm>
#include <cmath>

namespace lintel::ifc {

bool IsInRange(const Vec3& point) {
  return std::abs(point.x) <= kFarthest && std::abs(point.y) <= kFarthest &&
         std::abs(point.z) <= kFarthest;
}

Matrix FrameAlong(const Vec3& z, const Vec3& x, const Vec3& origin) {
  Vec3 y = Cross(z, x);
  if (Length(y) < 1e-9) {
    y = Cross(z, std::abs(z.x) < 0.9 ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
  }
  y = Normalized(y);
  return {{Cross(y, z), y, z}, origin};
}

Vec3 GeometryReader::Metres(Ref owner, const Vec3& point) {
  const Vec3 metres = point * units_.length();
  if (IsInRange(metres)) return metres;
  Fail(owner, "has a length of over 100,000 km");
  return {};
}

Vec3 GeometryReader::Point(Ref point) {
  return Metres(point, Get<IfcCartesianPoint>(point).coordinates);
}

std::vector<Vec3> GeometryReader::Points(Ref list) {
  std::vector<Vec3> points = As<IfcCartesianPointList3D>(list).points;
  for (Vec3& point : points) point = Metres(list, point);
  return points;
}

Vec3 GeometryReader::Direction(Ref direction, const Vec3& otherwise) {
  if (!direction) return otherwise;
  const Vec3 ratios = Get<IfcDirection>(direction).ratios;
  return std::isnormal(Length(ratios)) ? Normalized(ratios) : otherwise;
}

Matrix GeometryReader::Axes(Ref placement) {
  if (!placement) return {};
  IfcAxis2Placement3D axes;
  if (TypeOf(placement) == kType<IfcAxis2Placement2D>) {
    const auto [location, x] = As<IfcAxis2Placement2D>(placement);
    axes = {location, {}, x};
  } else {
    axes = Get<IfcAxis2Placement3D>(placement);
  }
  return FrameAlong(Direction(axes.axis, {0, 0, 1}),
                    Direction(axes.x_direction, {1, 0, 0}),
                    Point(axes.location));
}

Matrix GeometryReader::Operator(Ref transform) {
  IfcCartesianTransformationOperator3DnonUniform all;
  if (TypeOf(transform) ==
      kType<IfcCartesianTransformationOperator2DnonUniform>) {
    const auto planar =
        As<IfcCartesianTransformationOperator2DnonUniform>(transform);
    all = {{planar.base}, planar.scale2};
  } else {
    all = As<IfcCartesianTransformationOperator3DnonUniform>(transform);
  }
  const auto [axis1, axis2, origin, scale] = all.base.base;
  const Vec3 z = Direction(all.base.axis3, {0, 0, 1});
  const Vec3 y = Direction(axis2, {0, 1, 0});
  Matrix matrix = FrameAlong(
      z, Direction(axis1, axis2 ? Cross(y, z) : Vec3{1, 0, 0}), Point(origin));
  if (axis2 && Dot(matrix.axes[1], y) < 0) matrix.axes[1] = matrix.axes[1] * -1;
  for (int i = 0;
       const std::optional<double> own : {scale, all.scale2, all.scale3}) {
    const double factor = own.value_or(scale.value_or(1));
    if (std::abs(factor) < 1e-6 || std::abs(factor) > 1e6) {
      Fail(transform, "scales by under a millionth, or by over a million");
      return {};
    }
    matrix.axes[i] = matrix.axes[i] * factor;
    ++i;
  }
  return matrix;
}

Matrix GeometryReader::Placement(Ref placement) {
  if (!placement) return {};
  const Nested nested(*this, placement);
  IfcLocalPlacement local;
  if (TypeOf(placement) == kType<IfcLinearPlacement>) {
    const auto linear = As<IfcLinearPlacement>(placement);
    if (!linear.cartesian_position) {
      Fail(placement, "lies along an alignment, which Lintel does not read");
    }
    local = {linear.relative_to, linear.cartesian_position};
  } else {
    local = Get<IfcLocalPlacement>(placement);
  }
  const Matrix own = Axes(local.placement);
  return Placement(local.relative_to) * own;
}

}  // namespace lintel::ifc
