#include "formats/ifc/shapes/curves.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "formats/ifc/shapes/spline.h"

namespace lintel::ifc {
namespace {

// Points that are nearer than this, in metres, are one.
constexpr double kSamePoint = 1e-6;

// A point of a curve, and the value of the curve's parameter there.
struct Sample {
  Vec3 point;
  double parameter;
};
// The samples of a curve, in order of their parameters.
using Trace = std::vector<Sample>;

Trace TraceOf(GeometryReader& reader, Ref curve);

// Appends `next`, whose parameters go on from those of `trace`.
void Extend(Trace& trace, const Trace& next) {
  if (next.empty()) return;
  const double shift =
      (trace.empty() ? 0 : trace.back().parameter) - next.front().parameter;
  for (const auto& [point, parameter] : next) {
    trace.push_back({point, parameter + shift});
  }
}

void Reverse(Trace& trace) {
  std::ranges::reverse(trace);
  for (Sample& sample : trace) sample.parameter = -sample.parameter;
}

// An ellipse or a circle about the origin of `frame`, from its X axis.
struct Conic {
  Vec3 At(double angle) const {
    return frame.Apply(
        {radii.x * std::cos(angle), radii.y * std::sin(angle), 0});
  }
  double AngleAt(const Vec3& point) const {
    return std::atan2(Dot(point - frame.origin, frame.axes[1]) * radii.x,
                      Dot(point - frame.origin, frame.axes[0]) * radii.y);
  }
  // Equal angles give a full turn. `unit` is that of the parameter, in radians.
  Trace Arc(double from, double to, bool forward, double unit) const {
    double sweep = std::fmod(forward ? to - from : from - to, kTurn);
    if (!(sweep > 1e-6)) sweep = std::isfinite(sweep) ? sweep + kTurn : kTurn;
    const int pieces = PiecesOfArc(std::max(radii.x, radii.y), sweep);
    Trace trace;
    for (int i = 0; i <= pieces; ++i) {
      const double turned = sweep * i / pieces;
      trace.push_back({At(from + (forward ? turned : -turned)), turned / unit});
    }
    return trace;
  }

  Matrix frame;
  Vec2 radii;
};

std::optional<Conic> ConicOf(GeometryReader& reader, Ref curve) {
  const TypeId type = reader.TypeOf(curve);
  if (type != kType<IfcCircle> && type != kType<IfcEllipse>) {
    return std::nullopt;
  }
  const auto [position, first, second] = reader.As<IfcEllipse>(curve);
  return Conic{
      reader.Axes(position),
      {reader.Metres(curve, first),
       reader.Metres(curve, type == kType<IfcCircle> ? first : second)}};
}

// Returns the arc through three points, or straight lines if they are in line.
Trace ArcThrough(const Vec3& a, const Vec3& b, const Vec3& c, double unit) {
  const Vec3 u = b - a;
  const Vec3 v = c - a;
  const Vec3 normal = Cross(u, v);
  if (!(Length(normal) > kSamePoint * Length(v))) {
    return {{a, 0}, {b, 0.5}, {c, 1}};
  }
  const Vec3 centre = a + Cross(v * Dot(u, u) - u * Dot(v, v), normal) *
                              (0.5 / Dot(normal, normal));
  const double radius = Length(a - centre);
  const Conic circle = {FrameAlong(Normalized(normal), a - centre, centre),
                        {radius, radius}};
  Trace trace = circle.Arc(0, circle.AngleAt(c), /*forward=*/true, unit);
  trace.front().point = a;
  trace.back().point = c;
  return trace;
}

Trace PolylineThrough(absl::Span<const Vec3> points) {
  Trace trace;
  for (const Vec3& point : points) trace.push_back({point, 1.0 * trace.size()});
  return trace;
}

Trace TraceIndexed(GeometryReader& reader, Ref curve) {
  const auto indexed = reader.As<IfcIndexedPolyCurve>(curve);
  const Path points = reader.Points(indexed.points);
  if (indexed.segments.empty()) return PolylineThrough(points);
  Trace trace;
  for (const Select& segment : indexed.segments) {
    const auto* const indices =
        std::get_if<std::vector<int64_t>>(&segment.value);
    Path own;
    for (const int64_t index :
         indices != nullptr ? *indices : std::vector<int64_t>{0}) {
      if (index < 1 || std::cmp_greater(index, points.size())) {
        reader.Fail(curve, "has an index that is not one of its points");
        return {};
      }
      own.push_back(points[index - 1]);
    }
    Extend(trace,
           own.size() == 3 && TypeIdOf(segment.type) == TypeIdOf("IfcArcIndex")
               ? ArcThrough(own[0], own[1], own[2], reader.Radians(1))
               : PolylineThrough(own));
  }
  return trace;
}

Trace TraceSpline(GeometryReader& reader, Ref curve) {
  const auto [spline, weights] =
      reader.As<IfcRationalBSplineCurveWithKnots>(curve);
  Path controls;
  for (const Ref point : spline.control_points) {
    controls.push_back(reader.Point(point));
  }
  const SplineBasis basis(reader, curve, spline.degree, controls.size(),
                          spline.multiplicities, spline.knots);
  if (!reader.ok()) return {};
  Trace trace;
  for (const double parameter : basis.Samples()) {
    Vec3 sum;
    double total = 0;
    auto [i, shares] = basis.At(parameter);
    for (double share : shares) {
      if (i < weights.size()) share *= weights[i];
      sum = sum + controls[i++] * share;
      total += share;
    }
    trace.push_back({sum * (1 / total), parameter});
  }
  return trace;
}

double ParameterNear(const Trace& trace, const Vec3& point) {
  std::pair<double, double> best = {Box::kFar, 0};
  for (size_t i = 1; i < trace.size(); ++i) {
    const auto& [a, from] = trace[i - 1];
    const auto& [b, to] = trace[i];
    const double t = std::clamp(
        Dot(point - a, b - a) / std::max(Dot(b - a, b - a), 1e-20), 0.0, 1.0);
    best =
        std::min(best, {Length(Lerp(a, b, t) - point), std::lerp(from, to, t)});
  }
  return best.second;
}

// Returns the part of `trace` between two parameters, of which `from` is less.
Trace Stretch(const Trace& trace, double from, double to) {
  Trace part;
  for (size_t i = 1; i < trace.size(); ++i) {
    const auto& [a, start] = trace[i - 1];
    const auto& [b, end] = trace[i];
    if (end <= from || start >= to || !(end > start)) continue;
    for (const double at : {std::max(from, start), std::min(to, end)}) {
      part.push_back({Lerp(a, b, (at - start) / (end - start)), at});
    }
  }
  return part;
}

// Like Stretch, but runs either way, and on past the seam of a closed curve.
Trace StretchRound(const Trace& trace, double from, double to, bool forward) {
  if (!forward) std::swap(from, to);
  const bool closed =
      !trace.empty() && Length(trace.front().point - trace.back().point) < 1e-5;
  Trace part;
  if (from < to) {
    part = Stretch(trace, from, to);
  } else if (closed) {
    part = Stretch(trace, from, Box::kFar);
    Extend(part, Stretch(trace, -Box::kFar, to));
  } else {
    part = Stretch(trace, to, from);
    forward = !forward;
  }
  if (!forward) Reverse(part);
  return part;
}

// One end of a trimmed curve. The point is preferred, as it has no unit of
// angle to get wrong.
struct Trim {
  std::optional<Vec3> point;
  double parameter = 0;
};

Trim TrimOf(GeometryReader& reader, absl::Span<const Select> choices) {
  Trim trim;
  for (const Select& choice : choices) {
    if (const auto* point = std::get_if<Ref>(&choice.value)) {
      trim.point = reader.Point(*point);
    }
    if (const auto* number = std::get_if<double>(&choice.value)) {
      trim.parameter = *number;
    }
  }
  return trim;
}

Trace TrimLine(GeometryReader& reader, Ref curve, const Trim& from,
               const Trim& to) {
  const auto line = reader.As<IfcLine>(curve);
  const auto vector = reader.Get<IfcVector>(line.direction);
  const Vec3 origin = reader.Point(line.point);
  const Vec3 step = reader.Direction(vector.orientation, {1, 0, 0}) *
                    reader.Metres(line.direction, vector.magnitude);
  const Vec3 a = from.point.value_or(origin + step * from.parameter);
  const Vec3 b = to.point.value_or(origin + step * to.parameter);
  return {{a, 0}, {b, Length(step) > 0 ? Length(b - a) / Length(step) : 1}};
}

Trace Trimmed(GeometryReader& reader, Ref basis, const Trim& from,
              const Trim& to, bool forward) {
  if (reader.TypeOf(basis) == kType<IfcLine>) {
    return TrimLine(reader, basis, from, to);
  }
  Trace trace;
  if (const std::optional<Conic> conic = ConicOf(reader, basis)) {
    const auto angle_of = [&](const Trim& trim) {
      return trim.point ? conic->AngleAt(*trim.point)
                        : reader.Radians(trim.parameter);
    };
    trace =
        conic->Arc(angle_of(from), angle_of(to), forward, reader.Radians(1));
  } else {
    const Trace whole = TraceOf(reader, basis);
    const auto parameter_of = [&](const Trim& trim) {
      return trim.point ? ParameterNear(whole, *trim.point) : trim.parameter;
    };
    trace = StretchRound(whole, parameter_of(from), parameter_of(to), forward);
  }
  if (trace.empty()) return trace;
  if (from.point) trace.front().point = *from.point;
  if (to.point) trace.back().point = *to.point;
  return trace;
}

// Programs often give a segment the wrong sense, so one whose end is much
// nearer than its start is turned round.
Trace TraceComposite(GeometryReader& reader, Ref curve) {
  Trace trace;
  for (const Ref each : reader.As<IfcCompositeCurve>(curve).segments) {
    const auto segment = reader.As<IfcCompositeCurveSegment>(each);
    Trace next = TraceOf(reader, segment.parent);
    if (!segment.same_sense) Reverse(next);
    if (!trace.empty() && !next.empty() &&
        10 * Length(next.back().point - trace.back().point) + 1e-4 <
            Length(next.front().point - trace.back().point)) {
      Reverse(next);
    }
    // Ends that nearly meet would leave a spike.
    if (!trace.empty() && !next.empty() &&
        Length(next.front().point - trace.back().point) < 1e-4) {
      next.front().point = trace.back().point;
    }
    Extend(trace, next);
  }
  return trace;
}

Trace TraceByClass(GeometryReader& reader, Ref curve) {
  switch (reader.TypeOf(curve)) {
    case kType<IfcPolyline>: {
      Path points;
      for (const Ref point : reader.As<IfcPolyline>(curve).points) {
        points.push_back(reader.Point(point));
      }
      return PolylineThrough(points);
    }
    case kType<IfcIndexedPolyCurve>:
      return TraceIndexed(reader, curve);
    case kType<IfcCircle>:
    case kType<IfcEllipse>:
      return Trimmed(reader, curve, {}, {}, /*forward=*/true);
    case kType<IfcTrimmedCurve>: {
      const auto trimmed = reader.As<IfcTrimmedCurve>(curve);
      return Trimmed(reader, trimmed.basis, TrimOf(reader, trimmed.trim1),
                     TrimOf(reader, trimmed.trim2), trimmed.sense_agreement);
    }
    case kType<IfcCompositeCurve>:
    case TypeIdOf("Ifc2DCompositeCurve"):
      return TraceComposite(reader, curve);
    case kType<IfcBSplineCurveWithKnots>:
    case kType<IfcRationalBSplineCurveWithKnots>:
      return TraceSpline(reader, curve);
    case TypeIdOf("IfcSurfaceCurve"):
    case TypeIdOf("IfcSeamCurve"):
      return TraceOf(reader, reader.As<IfcSurfaceCurve>(curve).curve);
    default:
      reader.FailAsNo(curve, "curve that Lintel reads");
      return {};
  }
}

Trace TraceOf(GeometryReader& reader, Ref curve) {
  const StepReader::Nested nested(reader, curve);
  Trace trace = TraceByClass(reader, curve);
  return reader.Spend(20 * trace.size()) ? std::move(trace) : Trace();
}

Path PathOf(GeometryReader& reader, Ref curve, const Trace& trace) {
  Path path;
  for (const auto& [point, parameter] : trace) {
    if (!IsInRange(point)) {
      reader.Fail(curve, "has a point that is out of range");
    }
    if (path.empty() || Length(point - path.back()) > kSamePoint) {
      path.push_back(point);
    }
  }
  return reader.ok() ? std::move(path) : Path();
}

}  // namespace

int PiecesOfArc(double radius, double radians) {
  constexpr double kSag = 0.002;
  const double quarter = std::ceil(std::numbers::pi / 4 *
                                   std::sqrt(std::abs(radius) / (2 * kSag)));
  const double in_turn = radius < 0.025 ? 16 : std::max(4 * quarter, 32.0);
  const double pieces = std::ceil(in_turn * std::abs(radians) / kTurn - 1e-3);
  return pieces >= 1 ? static_cast<int>(std::min(pieces, 360.0)) : 1;
}

Path ReadCurve(GeometryReader& reader, Ref curve) {
  return PathOf(reader, curve, TraceOf(reader, curve));
}

Path ReadCurve(GeometryReader& reader, Ref curve, std::optional<double> from,
               std::optional<double> to) {
  const TypeId type = reader.TypeOf(curve);
  if (type == kType<IfcLine> || type == kType<IfcCircle> ||
      type == kType<IfcEllipse>) {
    return PathOf(reader, curve,
                  Trimmed(reader, curve, {.parameter = from.value_or(0)},
                          {.parameter = to.value_or(0)}, /*forward=*/true));
  }
  const Trace whole = TraceOf(reader, curve);
  // A trimmed curve's own parameters are those of its basis, and not the
  // trace's. Many programs write 0 and 1 for the whole of any curve.
  if (type == kType<IfcTrimmedCurve> || !from || !to || *from >= *to ||
      (*from == 0 && *to == 1)) {
    return PathOf(reader, curve, whole);
  }
  return PathOf(reader, curve, Stretch(whole, *from, *to));
}

Path ReadCurveBetween(GeometryReader& reader, Ref curve, const Vec3& from,
                      const Vec3& to, bool forward) {
  if (reader.TypeOf(curve) == TypeIdOf("IfcSurfaceCurve")) {
    curve = reader.As<IfcSurfaceCurve>(curve).curve;
  }
  return PathOf(reader, curve, Trimmed(reader, curve, {from}, {to}, forward));
}

}  // namespace lintel::ifc
