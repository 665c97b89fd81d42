#include "formats/ifc/shapes/sections.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "formats/ifc/shapes/curves.h"
#include "formats/ifc/shapes/profiles.h"

namespace lintel::ifc {
namespace {

// A corner of a section, in the file's unit, and the radius that rounds it.
struct Corner {
  double x;
  double y;
  double radius = 0;
};
using Corners = std::vector<Corner>;

// Returns the corners, and then their mirror images in the Y axis.
Corners WithLeftHalf(Corners half) {
  for (size_t i = half.size(); i > 0; --i) {
    half.push_back({-half[i - 1].x, half[i - 1].y, half[i - 1].radius});
  }
  return half;
}

// Returns the corners, and then their mirror images in the X axis.
Corners WithUpperHalf(Corners half) {
  for (size_t i = half.size(); i > 0; --i) {
    half.push_back({half[i - 1].x, -half[i - 1].y, half[i - 1].radius});
  }
  return half;
}

Corners Oblong(double x, double y, double radius) {
  return WithLeftHalf({{x / 2, -y / 2, radius}, {x / 2, y / 2, radius}});
}

// Appends the arc that rounds the corner `at`. It is made smaller if a side is
// too short for it.
void AddFillet(Vec2 before, Vec2 at, Vec2 after, double radius, Ring& ring) {
  const Vec2 in = Normalized(at - before);
  const double turn = AngleOf(Unturned(after - at, in));
  const double slope = std::tan(std::abs(turn) / 2);
  if (!(radius > 0 && slope > 1e-6)) return ring.push_back(at);
  const double reach =
      std::min({radius * slope, Distance(before, at), Distance(at, after)});
  const Vec2 spoke = Left(in) * std::copysign(reach / slope, -turn);
  const int pieces = PiecesOfArc(radius, turn);
  for (int i = 0; i <= pieces; ++i) {
    const double angle = turn * i / pieces;
    ring.push_back(at - in * reach - spoke +
                   Turned(spoke, {std::cos(angle), std::sin(angle)}));
  }
}

Ring RingOf(GeometryReader& reader, Ref profile, const Corners& corners) {
  const auto point = [&](size_t i) {
    const Corner& corner = corners[i % corners.size()];
    return Vec2{reader.Metres(profile, corner.x),
                reader.Metres(profile, corner.y)};
  };
  Ring ring;
  for (size_t i = 0; i < corners.size(); ++i) {
    AddFillet(point(i + corners.size() - 1), point(i), point(i + 1),
              reader.Metres(profile, corners[i].radius), ring);
  }
  const auto same = [](Vec2 a, Vec2 b) { return Distance(a, b) < 1e-6; };
  ring.erase(std::ranges::unique(ring, same).begin(), ring.end());
  if (ring.size() > 1 && same(ring.front(), ring.back())) ring.pop_back();
  return ring;
}

// A sloped flange has its stated thickness halfway along its overhang.
Corners CornersOf(const IfcIShapeProfileDef& i, double slope) {
  const double y = i.depth / 2;
  const double taper = slope * (i.width - i.web) / 4;
  return WithLeftHalf(
      WithUpperHalf({{i.width / 2, -y},
                     {i.width / 2, i.flange - taper - y, i.edge_radius},
                     {i.web / 2, i.flange + taper - y, i.fillet}}));
}

Corners CornersOf(const IfcAsymmetricIShapeProfileDef& i) {
  const double y = i.depth / 2;
  const double top = y - i.top_flange.value_or(i.flange);
  return WithLeftHalf({{i.width / 2, -y},
                       {i.width / 2, i.flange - y},
                       {i.web / 2, i.flange - y, i.fillet},
                       {i.web / 2, top, i.top_fillet},
                       {i.top_width / 2, top},
                       {i.top_width / 2, y}});
}

Corners CornersOf(const IfcLShapeProfileDef& l) {
  const double x = l.width.value_or(l.depth) / 2;
  const double y = l.depth / 2;
  return {{-x, -y},
          {x, -y},
          {x, l.thickness - y, l.edge_radius},
          {l.thickness - x, l.thickness - y, l.fillet},
          {l.thickness - x, y, l.edge_radius},
          {-x, y}};
}

Corners CornersOf(const IfcUShapeProfileDef& u, double slope) {
  const double x = u.width / 2;
  const double y = u.depth / 2;
  return WithUpperHalf(
      {{-x, -y},
       {x, -y},
       {x, u.flange - slope * x - y, u.edge_radius},
       {u.web - x, u.flange + slope * (x - u.web) - y, u.fillet}});
}

Corners CornersOf(const IfcTShapeProfileDef& t) {
  const double y = t.depth / 2;
  return WithLeftHalf({{t.web / 2, -y, t.web_edge_radius},
                       {t.web / 2, y - t.flange, t.fillet},
                       {t.width / 2, y - t.flange, t.flange_edge_radius},
                       {t.width / 2, y}});
}

Corners CornersOf(const IfcCShapeProfileDef& c) {
  const double x = c.width / 2;
  const double y = c.depth / 2;
  const double outer = c.fillet > 0 ? c.fillet + c.wall : 0;
  return WithUpperHalf({{-x, -y, outer},
                        {x, -y, outer},
                        {x, c.girth - y},
                        {x - c.wall, c.girth - y},
                        {x - c.wall, c.wall - y, c.fillet},
                        {c.wall - x, c.wall - y, c.fillet}});
}

Corners CornersOf(const IfcZShapeProfileDef& z) {
  const double x = z.web / 2;
  const double y = z.depth / 2;
  Corners corners = {{-x, -y},
                     {z.width - x, -y},
                     {z.width - x, z.flange - y, z.edge_radius},
                     {x, z.flange - y, z.fillet}};
  for (const Corner& corner : Corners(corners)) {
    corners.push_back({-corner.x, -corner.y, corner.radius});
  }
  return corners;
}

Corners CornersOf(const IfcTrapeziumProfileDef& t) {
  const double left = t.top_offset - t.bottom / 2;
  return {{-t.bottom / 2, -t.y / 2},
          {t.bottom / 2, -t.y / 2},
          {left + t.top, t.y / 2},
          {left, t.y / 2}};
}

Corners OutlineOf(GeometryReader& reader, Ref profile) {
  switch (reader.TypeOf(profile)) {
    case kType<IfcRectangleProfileDef>:
    case kType<IfcRoundedRectangleProfileDef>: {
      const auto [rectangle, radius] =
          reader.As<IfcRoundedRectangleProfileDef>(profile);
      return Oblong(rectangle.x, rectangle.y, radius);
    }
    case kType<IfcTrapeziumProfileDef>:
      return CornersOf(reader.As<IfcTrapeziumProfileDef>(profile));
    case kType<IfcIShapeProfileDef>: {
      const auto i = reader.As<IfcIShapeProfileDef>(profile);
      return CornersOf(i, std::tan(reader.Radians(i.flange_slope)));
    }
    case kType<IfcAsymmetricIShapeProfileDef>:
      return CornersOf(reader.As<IfcAsymmetricIShapeProfileDef>(profile));
    case kType<IfcLShapeProfileDef>:
      return CornersOf(reader.As<IfcLShapeProfileDef>(profile));
    case kType<IfcUShapeProfileDef>: {
      const auto u = reader.As<IfcUShapeProfileDef>(profile);
      return CornersOf(u, std::tan(reader.Radians(u.flange_slope)));
    }
    case kType<IfcTShapeProfileDef>:
      return CornersOf(reader.As<IfcTShapeProfileDef>(profile));
    case kType<IfcCShapeProfileDef>:
      return CornersOf(reader.As<IfcCShapeProfileDef>(profile));
    case kType<IfcZShapeProfileDef>:
      return CornersOf(reader.As<IfcZShapeProfileDef>(profile));
    default:
      reader.FailAsNo(profile, "profile with an area that Lintel reads");
      return {};
  }
}

}  // namespace

Shape ReadSection(GeometryReader& reader, Ref profile) {
  switch (reader.TypeOf(profile)) {
    case kType<IfcCircleProfileDef>:
    case kType<IfcCircleHollowProfileDef>: {
      const auto [circle, wall] = reader.As<IfcCircleHollowProfileDef>(profile);
      const double outer = reader.Metres(profile, circle.radius);
      const double inner = outer - reader.Metres(profile, wall);
      Shape shape = {EllipseOf({outer, outer}, outer)};
      if (inner > 0 && inner < outer) {
        shape.holes = {EllipseOf({inner, inner}, outer)};
      }
      return shape;
    }
    case kType<IfcEllipseProfileDef>: {
      const auto ellipse = reader.As<IfcEllipseProfileDef>(profile);
      const Vec2 radii = {reader.Metres(profile, ellipse.semi_axis1),
                          reader.Metres(profile, ellipse.semi_axis2)};
      return {EllipseOf(radii, std::max(radii.x, radii.y))};
    }
    case kType<IfcRectangleHollowProfileDef>: {
      const auto [outer, wall, inner_radius, outer_radius] =
          reader.As<IfcRectangleHollowProfileDef>(profile);
      return {RingOf(reader, profile, Oblong(outer.x, outer.y, outer_radius)),
              {RingOf(reader, profile,
                      Oblong(outer.x - 2 * wall, outer.y - 2 * wall,
                             inner_radius))}};
    }
    default:
      return {RingOf(reader, profile, OutlineOf(reader, profile))};
  }
}

}  // namespace lintel::ifc
