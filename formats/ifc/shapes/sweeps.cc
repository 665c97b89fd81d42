#include "formats/ifc/shapes/sweeps.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "formats/ifc/shapes/curves.h"
#include "formats/ifc/shapes/profiles.h"

namespace lintel::ifc {
namespace {

// Returns the points and edges of all the rings of a profile.
Region RegionOf(absl::Span<const Shape> profile) {
  Region region;
  const auto add = [&](const Ring& ring) {
    const uint32_t first = region.points.size();
    for (uint32_t i = 0; i < ring.size(); ++i) {
      region.points.push_back(ring[i]);
      region.edges.push_back(
          {first + i, i + 1 < ring.size() ? first + i + 1 : first});
    }
  };
  for (const Shape& shape : profile) {
    add(shape.outline);
    std::ranges::for_each(shape.holes, add);
  }
  return region;
}

// A profile, and the triangles that close the ends of a solid made from it.
struct Section {
  // Rings that touch or cross are resolved first.
  explicit Section(absl::Span<const Shape> profile)
      : region(RegionOf(profile)) {
    if (Triangulate(region.points, region.edges, cap)) return;
    if (std::optional<Region> clean = Subtract(region, {}, kSmallestFeature)) {
      region = *std::move(clean);
      Triangulate(region.points, region.edges, cap);
    }
  }

  Region region;
  std::vector<Triangle> cap;
};

// Returns the solid between copies of a section. `place(station, i)` gives the
// place of its point `i` in each of the copies from 0 to `last`. If the last
// copy is where the first is, the solid is a ring.
Faceted Loft(GeometryReader& reader, const Section& section, size_t last,
             absl::FunctionRef<Vec3(size_t station, size_t i)> place) {
  const size_t count = section.region.points.size();
  if (!reader.Spend(20 * count * (last + 1))) return {};
  FacetedBuilder solid;
  std::vector<uint32_t> first;
  std::vector<uint32_t> before;
  std::vector<uint32_t> after(count);
  for (size_t station = 0; station <= last; ++station) {
    for (size_t i = 0; i < count; ++i) after[i] = solid.Add(place(station, i));
    for (const auto [from, to] : section.region.edges) {
      if (station == 0) break;
      solid.AddTriangle({before[from], before[to], after[to]});
      solid.AddTriangle({before[from], after[to], after[from]});
    }
    before = after;
    if (station == 0) first = after;
  }
  for (const auto [a, b, c] : section.cap) {
    if (first == after) break;
    solid.AddTriangle({first[c], first[b], first[a]});
    solid.AddTriangle({after[a], after[b], after[c]});
  }
  return std::move(solid).Build();
}

// Lofts a profile through frames, in whose XY planes it lies. It changes evenly
// into `end`, unless that is empty.
Faceted LoftThrough(GeometryReader& reader, Ref item,
                    absl::Span<const Shape> profile,
                    absl::Span<const Matrix> frames,
                    absl::Span<const Shape> end = {}) {
  const Section section(profile);
  const Ring& from = section.region.points;
  const Ring to = end.empty() ? from : RegionOf(end).points;
  if (to.size() != from.size()) {
    reader.Fail(item, "has two profiles that are not alike");
  }
  if (frames.size() < 2) reader.Fail(item, "has no length");
  if (!reader.ok()) return {};
  return Loft(reader, section, frames.size() - 1,
              [&](size_t station, size_t i) {
                const Vec2 point =
                    Lerp(from[i], to[i], 1.0 * station / (frames.size() - 1));
                return frames[station].Apply({point.x, point.y, 0});
              });
}

std::vector<Shape> EndProfile(GeometryReader& reader, Ref profile) {
  return profile ? ReadProfile(reader, profile) : std::vector<Shape>();
}

Faceted Extrude(GeometryReader& reader, Ref item) {
  const auto [extrusion, end] = reader.As<IfcExtrudedAreaSolidTapered>(item);
  const Vec3 reach = reader.Direction(extrusion.direction, {0, 0, 1}) *
                     reader.Metres(item, extrusion.depth);
  if (std::abs(reach.z) < 1e-7) reader.Fail(item, "has no depth");
  const Matrix frame = reader.Axes(extrusion.swept.position);
  return LoftThrough(reader, item, ReadProfile(reader, extrusion.swept.area),
                     {frame, frame * Matrix{.origin = reach}},
                     EndProfile(reader, end));
}

std::vector<Matrix> FramesRound(const Matrix& position, const Matrix& axis,
                                absl::Span<const Shape> profile, double angle) {
  double radius = 0;
  for (const Vec2 point : RegionOf(profile).points) {
    radius = std::max(
        radius,
        Length(Cross(Vec3{point.x, point.y, 0} - axis.origin, axis.axes[2])));
  }
  const bool whole = !(std::abs(angle) < kTurn - 1e-4);
  const int pieces = PiecesOfArc(radius, whole ? kTurn : angle);
  std::vector<Matrix> frames = {position};
  for (int i = 1; i <= pieces; ++i) {
    frames.push_back(position *
                     TurnAbout(axis, (whole ? kTurn : angle) * i / pieces));
  }
  if (whole) frames.back() = frames.front();
  return frames;
}

Faceted Revolve(GeometryReader& reader, Ref item) {
  const auto [revolution, end] = reader.As<IfcRevolvedAreaSolidTapered>(item);
  const std::vector<Shape> profile = ReadProfile(reader, revolution.swept.area);
  return LoftThrough(reader, item, profile,
                     FramesRound(reader.Axes(revolution.swept.position),
                                 ReadAxis(reader, revolution.axis), profile,
                                 reader.Radians(revolution.angle)),
                     EndProfile(reader, end));
}

// Returns a frame at each point of a path. `x_of(along, before)` gives the X
// axis for a stretch from its direction and the X of the stretch before. At a
// corner the frame is sheared into the plane of the mitre.
std::vector<Matrix> FramesAlong(
    const Path& path, absl::FunctionRef<Vec3(const Vec3&, const Vec3&)> x_of) {
  if (path.size() < 2) return {};
  const size_t last = path.size() - 1;
  const auto along = [&](size_t i) {
    return Normalized(path[i + 1] - path[i]);
  };
  const bool closed = last > 2 && Length(path[last] - path[0]) < 1e-5;
  std::vector<Matrix> frames;
  Vec3 x = {1, 0, 0};
  for (size_t i = 0; i <= last; ++i) {
    const Vec3 out = along(std::min(i, last - 1));
    const Vec3 in = i == 0 && !closed ? out : along((i + last - 1) % last);
    const Vec3 mitre = Normalized(in + out);
    Matrix& frame = frames.emplace_back(FrameAlong(out, x_of(out, x), path[i]));
    x = frame.axes[0];
    for (Vec3& axis : frame.axes) {
      axis = axis - out * (Dot(axis, mitre) / std::max(Dot(out, mitre), 0.1));
    }
    // The next stretch starts from the X that this one has at its own end.
    if (i + 1 < last) {
      const Vec3 next = Normalized(out + along(i + 1));
      x = x - next * (2 * Dot(x, next));
    }
  }
  if (closed) frames.back() = frames.front();
  return frames;
}

Faceted SweepDisc(GeometryReader& reader, Ref item) {
  const auto disc = reader.As<IfcSweptDiskSolid>(item);
  const double outer = reader.Metres(item, disc.radius);
  const double inner = reader.Metres(item, disc.inner_radius);
  if (!(outer > 0)) reader.Fail(item, "has no radius");
  Shape profile = {EllipseOf({outer, outer}, outer)};
  if (inner > 0 && inner < outer) {
    profile.holes = {EllipseOf({inner, -inner}, outer)};
  }
  return LoftThrough(
      reader, item, {profile},
      FramesAlong(ReadCurve(reader, disc.directrix, disc.start, disc.end),
                  [](const Vec3&, const Vec3& before) { return before; }));
}

// The profile's X follows a fixed direction, or the normal of a surface.
Faceted SweepAlongCurve(GeometryReader& reader, Ref item) {
  const auto sweep = reader.As<IfcDirectrixCurveSweptAreaSolid>(item);
  const TypeId type = reader.TypeOf(sweep.reference);
  Vec3 reference;
  if (type == kType<IfcDirection>) {
    reference = reader.Direction(sweep.reference, {1, 0, 0});
  } else if (type == kType<IfcPlane>) {
    reference =
        reader.Axes(reader.As<IfcPlane>(sweep.reference).position).axes[2];
  } else {
    const auto surface =
        reader.Get<IfcSurfaceOfLinearExtrusion>(sweep.reference);
    reference =
        reader.Axes(surface.position)
            .ApplyLinear(reader.Direction(surface.direction, {0, 0, 1}));
  }
  const auto x_of = [&](const Vec3& along, const Vec3&) {
    return type == kType<IfcSurfaceOfLinearExtrusion> ? Cross(along, reference)
                                                      : reference;
  };
  Faceted solid = LoftThrough(
      reader, item, ReadProfile(reader, sweep.swept.area),
      FramesAlong(ReadCurve(reader, sweep.directrix, sweep.start, sweep.end),
                  x_of));
  solid.Transform(reader.Axes(sweep.swept.position));
  return solid;
}

// Returns a prism, or a cone or a pyramid if `pointed`.
Faceted Raise(GeometryReader& reader, Ref item, Ref position, Ring base,
              double height, bool pointed) {
  if (!(SignedArea(base) > 0 && height > 0)) reader.Fail(item, "has no volume");
  const Matrix frame = reader.Axes(position);
  const std::vector<Shape> apex = {
      {Ring(base.size(), BoundsOf(base).centre())}};
  return LoftThrough(
      reader, item, {Shape{std::move(base)}},
      {frame, frame * Matrix{.origin = {0, 0, height}}},
      pointed ? absl::MakeConstSpan(apex) : absl::Span<const Shape>());
}

Faceted RaiseBlock(GeometryReader& reader, Ref item, bool pointed) {
  const auto block = reader.As<IfcBlock>(item);
  const Vec3 size = reader.Metres(item, {block.x, block.y, block.z});
  return Raise(reader, item, block.position,
               Rectangle({size.x / 2, size.y / 2}, {size.x, size.y}), size.z,
               pointed);
}

Faceted RaiseCylinder(GeometryReader& reader, Ref item, bool pointed) {
  const auto cylinder = reader.As<IfcRightCircularCylinder>(item);
  const double radius = reader.Metres(item, cylinder.radius);
  return Raise(reader, item, cylinder.position,
               EllipseOf({radius, radius}, radius),
               reader.Metres(item, cylinder.height), pointed);
}

Faceted RevolveSphere(GeometryReader& reader, Ref item) {
  const auto sphere = reader.As<IfcSphere>(item);
  const double radius = reader.Metres(item, sphere.radius);
  if (!(radius > 0)) reader.Fail(item, "has no radius");
  Shape half = {EllipseOf({radius, radius}, radius)};
  half.outline.resize(half.outline.size() / 2 + 1);
  return LoftThrough(
      reader, item, {half},
      FramesRound(reader.Axes(sphere.position),
                  FrameAlong({1, 0, 0}, {0, 1, 0}), {half}, kTurn));
}

}  // namespace

Matrix ReadAxis(GeometryReader& reader, Ref axis) {
  const auto [location, direction] = reader.Get<IfcAxis1Placement>(axis);
  return FrameAlong(reader.Direction(direction, {0, 0, 1}), {1, 0, 0},
                    reader.Point(location));
}

Matrix TurnAbout(const Matrix& axis, double radians) {
  return Matrix::Of({axis.origin, Quaternion::Turn(axis.axes[2] * radians)}) *
         Matrix{.origin = axis.origin * -1};
}

std::optional<Faceted> ReadSweep(GeometryReader& reader, Ref item) {
  switch (const TypeId type = reader.TypeOf(item)) {
    case kType<IfcExtrudedAreaSolid>:
    case kType<IfcExtrudedAreaSolidTapered>:
      return Extrude(reader, item);
    case kType<IfcRevolvedAreaSolid>:
    case kType<IfcRevolvedAreaSolidTapered>:
      return Revolve(reader, item);
    case kType<IfcSweptDiskSolid>:
    case TypeIdOf("IfcSweptDiskSolidPolygonal"):
      return SweepDisc(reader, item);
    case TypeIdOf("IfcFixedReferenceSweptAreaSolid"):
    case TypeIdOf("IfcSurfaceCurveSweptAreaSolid"):
      return SweepAlongCurve(reader, item);
    case kType<IfcBlock>:
    case TypeIdOf("IfcRectangularPyramid"):
      return RaiseBlock(reader, item, type != kType<IfcBlock>);
    case kType<IfcRightCircularCylinder>:
    case TypeIdOf("IfcRightCircularCone"):
      return RaiseCylinder(reader, item,
                           type != kType<IfcRightCircularCylinder>);
    case kType<IfcSphere>:
      return RevolveSphere(reader, item);
    default:
      return std::nullopt;
  }
}

}  // namespace lintel::ifc
