#include "formats/ifc/shapes/profiles.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/ifc/shapes/curves.h"
#include "formats/ifc/shapes/sections.h"

namespace lintel::ifc {
namespace {

Ring InPlane(const Path& path) {
  Ring ring;
  for (const Vec3& point : path) ring.push_back({point.x, point.y});
  return ring;
}

// Returns the outline of a strip of that thickness along a path.
Ring StripAlong(const Ring& path, double thickness) {
  Ring strip(2 * path.size());
  for (size_t i = 0; i < path.size() && path.size() > 1; ++i) {
    const size_t last = path.size() - 1;
    const Vec2 before = Normalized(path[std::max<size_t>(i, 1)] -
                                   path[std::max<size_t>(i, 1) - 1]);
    const Vec2 after = i < last ? Normalized(path[i + 1] - path[i]) : before;
    const Vec2 mitre = Left(before + after) *
                       (thickness / 2 / std::max(1 + Dot(before, after), 0.1));
    strip[i] = path[i] - mitre;
    strip[2 * last + 1 - i] = path[i] + mitre;
  }
  return strip;
}

void Move(const Matrix& matrix, std::vector<Shape>& shapes) {
  const auto move = [&](Ring& ring) {
    for (Vec2& point : ring) {
      const Vec3 moved = matrix.Apply({point.x, point.y, 0});
      point = {moved.x, moved.y};
    }
  };
  for (Shape& shape : shapes) {
    move(shape.outline);
    std::ranges::for_each(shape.holes, move);
  }
}

std::vector<Shape> ShapesOf(GeometryReader& reader, Ref profile) {
  std::vector<Shape> shapes;
  switch (const TypeId type = reader.TypeOf(profile)) {
    case kType<IfcArbitraryClosedProfileDef>:
    case kType<IfcArbitraryProfileDefWithVoids>: {
      const auto [closed, inner] =
          reader.As<IfcArbitraryProfileDefWithVoids>(profile);
      shapes = {{ReadRing(reader, closed.outer_curve)}};
      for (const Ref hole : inner) {
        shapes[0].holes.push_back(ReadRing(reader, hole));
      }
      return shapes;
    }
    case kType<IfcCenterLineProfileDef>: {
      const auto strip = reader.As<IfcCenterLineProfileDef>(profile);
      return {{StripAlong(InPlane(ReadCurve(reader, strip.curve)),
                          reader.Metres(profile, strip.thickness))}};
    }
    case kType<IfcCompositeProfileDef>:
      for (const Ref part :
           reader.As<IfcCompositeProfileDef>(profile).profiles) {
        std::ranges::move(ReadProfile(reader, part),
                          std::back_inserter(shapes));
      }
      return shapes;
    case kType<IfcDerivedProfileDef>:
    case TypeIdOf("IfcMirroredProfileDef"): {
      const auto derived = reader.As<IfcDerivedProfileDef>(profile);
      shapes = ReadProfile(reader, derived.parent);
      Move(type == kType<IfcDerivedProfileDef>
               ? reader.Operator(derived.transform)
               : Matrix::Of({.scale = {-1, 1, 1}}),
           shapes);
      return shapes;
    }
    default:
      shapes = {ReadSection(reader, profile)};
      Move(reader.Axes(reader.As<IfcParameterizedProfileDef>(profile).position),
           shapes);
      return shapes;
  }
}

}  // namespace

Ring ReadRing(GeometryReader& reader, Ref curve) {
  Ring ring = InPlane(ReadCurve(reader, curve));
  if (ring.size() > 1 && Distance(ring.front(), ring.back()) < 1e-4) {
    ring.pop_back();
  }
  return ring;
}

Ring EllipseOf(Vec2 radii, double fineness) {
  Ring ring(PiecesOfArc(fineness, kTurn));
  for (size_t i = 0; i < ring.size(); ++i) {
    const double angle = kTurn * i / ring.size();
    ring[i] = {radii.x * std::cos(angle), radii.y * std::sin(angle)};
  }
  return ring;
}

std::vector<Shape> ReadProfile(GeometryReader& reader, Ref profile) {
  const StepReader::Nested nested(reader, profile);
  std::vector<Shape> shapes = ShapesOf(reader, profile);
  const auto wind = [&](Ring& ring, double sign) {
    reader.Spend(20 * ring.size());
    if (!std::ranges::all_of(ring,
                             [](Vec2 p) { return IsInRange({p.x, p.y, 0}); })) {
      reader.Fail(profile, "has a point that is out of range");
    }
    if (SignedArea(ring) * sign < 0) std::ranges::reverse(ring);
  };
  for (Shape& shape : shapes) {
    wind(shape.outline, 1);
    for (Ring& hole : shape.holes) wind(hole, -1);
    if (SignedArea(shape.outline) < 1e-12) reader.Fail(profile, "has no area");
  }
  return reader.ok() ? std::move(shapes) : std::vector<Shape>();
}

}  // namespace lintel::ifc
