#include "formats/ifc/shapes/surfaces.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "formats/ifc/shapes/curves.h"
#include "formats/ifc/shapes/spline.h"
#include "formats/ifc/shapes/sweeps.h"

namespace lintel::ifc {
namespace {

double Wrapped(double value, double start, double period) {
  return period > 0 ? value - period * std::floor((value - start) / period)
                    : value;
}

// A polyline as a function of the index of its points. It runs straight on
// beyond its ends, or round again if it is closed.
struct Generator {
  double last() const { return path.size() - 1.0; }
  double period() const {
    return path.size() > 2 && Length(path.front() - path.back()) < 1e-5 ? last()
                                                                        : 0;
  }
  Vec3 At(double t) const {
    t = Wrapped(t, 0, period());
    const double piece = t > 0 ? std::min(std::floor(t), last() - 1) : 0;
    const auto i = static_cast<size_t>(piece);
    return Lerp(path[i], path[i + 1], t - piece);
  }

  Path path;
};

Generator GeneratorOf(GeometryReader& reader, Ref profile) {
  Generator generator = {
      ReadCurve(reader, reader.As<IfcArbitraryOpenProfileDef>(profile).curve)};
  if (generator.path.size() < 2) reader.Fail(profile, "has no length");
  return generator;
}

// Returns the surface that a point at a distance `radius(v)` from the Z axis,
// and at the height `height(v)`, sweeps out.
template <typename Profile>
CurvedSurface RoundAbout(const Matrix& frame, Interval v, double period,
                         Profile profile) {
  return {
      [=](Vec2 p) {
        const Vec2 at = profile(p.y);
        return frame.Apply({at.x * std::cos(p.x), at.x * std::sin(p.x), at.y});
      },
      {{0, v.from}, {kTurn, v.to}},
      {kTurn, period}};
}

CurvedSurface ReadSplineSurface(GeometryReader& reader, Ref surface) {
  const auto rational = reader.As<IfcRationalBSplineSurfaceWithKnots>(surface);
  const IfcBSplineSurfaceWithKnots& spline = rational.spline;
  const size_t columns =
      spline.control_points.empty() ? 0 : spline.control_points[0].size();
  std::vector<std::pair<Vec3, double>> controls;
  for (size_t i = 0; i < spline.control_points.size(); ++i) {
    if (spline.control_points[i].size() != columns) {
      reader.Fail(surface, "has uneven rows");
    }
    for (size_t k = 0; k < columns && reader.ok(); ++k) {
      const bool weighted =
          i < rational.weights.size() && k < rational.weights[i].size();
      controls.emplace_back(
          reader.Point(spline.control_points[i][k]),
          weighted ? std::clamp(rational.weights[i][k], 1e-6, 1e6) : 1);
    }
  }
  const SplineBasis u(reader, surface, spline.u_degree,
                      spline.control_points.size(), spline.u_multiplicities,
                      spline.u_knots);
  const SplineBasis v(reader, surface, spline.v_degree, columns,
                      spline.v_multiplicities, spline.v_knots);
  if (!reader.ok()) return {};
  const auto at = [=](Vec2 p) {
    const auto [row, down] = u.At(p.x);
    const auto [column, across] = v.At(p.y);
    Vec3 sum;
    double total = 0;
    for (size_t i = 0; i < down.size(); ++i) {
      for (size_t k = 0; k < across.size(); ++k) {
        const auto& [point, weight] =
            controls[(row + i) * columns + column + k];
        sum = sum + point * (weight * down[i] * across[k]);
        total += weight * down[i] * across[k];
      }
    }
    return total > 0 ? sum * (1 / total) : sum;
  };
  const Box domain = {{u.range().from, v.range().from},
                      {u.range().to, v.range().to}};
  const Vec2 middle = domain.centre();
  const auto meet = [&](Vec2 a, Vec2 b) {
    return Length(at(a) - at(b)) < 1e-5 ? 1 : 0;
  };
  const Vec2 period = {domain.size().x * meet({domain.min.x, middle.y},
                                              {domain.max.x, middle.y}),
                       domain.size().y * meet({middle.x, domain.min.y},
                                              {middle.x, domain.max.y})};
  return {[=](Vec2 p) {
            return at({Wrapped(p.x, domain.min.x, period.x),
                       Wrapped(p.y, domain.min.y, period.y)});
          },
          domain, period, /*bounded=*/true};
}

CurvedSurface ReadSweptSurface(GeometryReader& reader, Ref surface) {
  if (reader.TypeOf(surface) == kType<IfcSurfaceOfRevolution>) {
    const auto turned = reader.As<IfcSurfaceOfRevolution>(surface);
    const Generator generator = GeneratorOf(reader, turned.curve);
    return {[=, frame = reader.Axes(turned.position),
             axis = ReadAxis(reader, turned.axis)](Vec2 p) {
              return frame.Apply(TurnAbout(axis, p.x).Apply(generator.At(p.y)));
            },
            {{0, 0}, {kTurn, generator.last()}},
            {kTurn, generator.period()}};
  }
  const auto extruded = reader.As<IfcSurfaceOfLinearExtrusion>(surface);
  const Generator generator = GeneratorOf(reader, extruded.curve);
  return {
      [=, frame = reader.Axes(extruded.position),
       direction = reader.Direction(extruded.direction, {0, 0, 1})](Vec2 p) {
        return frame.Apply(generator.At(p.x) + direction * p.y);
      },
      {{0, 0}, {generator.last(), 1}},
      {generator.period(), 0}};
}

CurvedSurface ReadRoundSurface(GeometryReader& reader, Ref surface) {
  const auto [position, first, second] = reader.As<IfcToroidalSurface>(surface);
  const Matrix frame = reader.Axes(position);
  const double major = reader.Metres(surface, first);
  const double minor = reader.Metres(surface, second);
  switch (reader.TypeOf(surface)) {
    case kType<IfcCylindricalSurface>:
      return RoundAbout(frame, {0, 1}, 0,
                        [=](double v) { return Vec2{major, v}; });
    case kType<IfcToroidalSurface>:
      return RoundAbout(frame, {0, kTurn}, kTurn, [=](double v) {
        return Vec2{major + minor * std::cos(v), minor * std::sin(v)};
      });
    default:
      return RoundAbout(frame, {-kTurn / 4, kTurn / 4}, 0, [=](double v) {
        return Vec2{std::cos(v), std::sin(v)} * major;
      });
  }
}

}  // namespace

Vec2 CurvedSurface::Nearest(const Vec3& point) const {
  constexpr int kSamples = 16;
  Vec2 best = domain.centre();
  double least = Box::kFar;
  for (int i = 0; i < kSamples; ++i) {
    for (int k = 0; k < kSamples; ++k) {
      const Vec2 p = {
          std::lerp(domain.min.x, domain.max.x, (i + 0.5) / kSamples),
          std::lerp(domain.min.y, domain.max.y, (k + 0.5) / kSamples)};
      if (const double gap = Length(at(p) - point); gap < least) {
        least = gap;
        best = p;
      }
    }
  }
  return Follow(point, best);
}

// These are steps of Gauss and Newton, damped so that they stay finite at a
// pole.
Vec2 CurvedSurface::Follow(const Vec3& point, Vec2 start) const {
  const Vec2 h = domain.size() * 1e-5;
  Vec2 p = start;
  double gap = Length(point - at(p));
  for (int round = 0; round < 30 && gap > 1e-8; ++round) {
    const Vec3 du = (at(p + Vec2{h.x, 0}) - at(p - Vec2{h.x, 0})) * 0.5;
    const Vec3 dv = (at(p + Vec2{0, h.y}) - at(p - Vec2{0, h.y})) * 0.5;
    const Vec3 miss = point - at(p);
    const double damping = 1e-9 * (Dot(du, du) + Dot(dv, dv));
    const double uu = Dot(du, du) + damping;
    const double vv = Dot(dv, dv) + damping;
    const double uv = Dot(du, dv);
    Vec2 step = Vec2{h.x * (vv * Dot(du, miss) - uv * Dot(dv, miss)),
                     h.y * (uu * Dot(dv, miss) - uv * Dot(du, miss))} /
                (uu * vv - uv * uv);
    if (!(Length(step) < 1e12)) break;
    if (period.x > 0) step.x = std::clamp(step.x, -period.x / 8, period.x / 8);
    if (period.y > 0) step.y = std::clamp(step.y, -period.y / 8, period.y / 8);
    if (bounded && period.x == 0) {
      step.x = std::clamp(p.x + step.x, domain.min.x, domain.max.x) - p.x;
    }
    if (bounded && period.y == 0) {
      step.y = std::clamp(p.y + step.y, domain.min.y, domain.max.y) - p.y;
    }
    int halvings = 0;
    for (; halvings < 6 && !(Length(point - at(p + step)) < gap - 1e-10);
         ++halvings) {
      step = step / 2;
    }
    if (halvings == 6) break;
    p = p + step;
    gap = Length(point - at(p));
  }
  return p;
}

std::optional<CurvedSurface> ReadCurvedSurface(GeometryReader& reader,
                                               Ref surface) {
  CurvedSurface curved;
  switch (reader.TypeOf(surface)) {
    case kType<IfcPlane>:
      return std::nullopt;
    case kType<IfcCylindricalSurface>:
    case kType<IfcToroidalSurface>:
    case TypeIdOf("IfcSphericalSurface"):
      curved = ReadRoundSurface(reader, surface);
      break;
    case kType<IfcSurfaceOfRevolution>:
    case kType<IfcSurfaceOfLinearExtrusion>:
      curved = ReadSweptSurface(reader, surface);
      break;
    case kType<IfcBSplineSurfaceWithKnots>:
    case kType<IfcRationalBSplineSurfaceWithKnots>:
      curved = ReadSplineSurface(reader, surface);
      break;
    default:
      reader.FailAsNo(surface, "surface that Lintel reads");
  }
  return reader.ok() ? std::optional(std::move(curved)) : std::nullopt;
}

}  // namespace lintel::ifc
