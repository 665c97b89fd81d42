#include "systems/wall/mistakes.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lintel {
namespace {

// A gap or an overlap under this, in metres, is only rounding.
constexpr double kSlack = 0.001;
// The sine of an angle under which two walls run the same way.
constexpr double kNearlyParallel = 0.01;

bool StraightsRunTogether(const WallAxis& a, const WallAxis& b) {
  if (std::abs(Cross(a.line.direction(), b.line.direction())) >
      kNearlyParallel) {
    return false;
  }
  const Vec2 p = a.line.ToChordFrame(b.line.start());
  const Vec2 q = a.line.ToChordFrame(b.line.end());
  const Interval shared = {std::max(std::min(p.x, q.x), 0.0),
                           std::min(std::max(p.x, q.x), a.line.length())};
  const Vec2 middle = a.line.ToPlan({(shared.from + shared.to) / 2, 0});
  return shared.length() > kNearMiss &&
         b.line.DistanceTo(middle) <
             a.half_thickness + b.half_thickness - kSlack;
}

bool LiesWithin(const WallAxis& inner, const WallAxis& outer) {
  const Centreline& line = inner.line;
  return std::ranges::all_of(
      std::array{0.0, 0.25, 0.5, 0.75, 1.0}, [&](double t) {
        return outer.line.DistanceTo(line.ToPlan(
                   line.At(t * line.length()).point)) < outer.half_thickness;
      });
}

bool EndsOn(const WallAxis& wall, const WallAxis& other) {
  return other.Passes(wall.ReferenceEnd(true), kSlack) ||
         other.Passes(wall.ReferenceEnd(false), kSlack);
}

bool Meet(const WallAxis& a, const WallAxis& b) {
  return EndsOn(a, b) || EndsOn(b, a);
}

}  // namespace

std::optional<double> NearMiss(Vec2 end, const WallAxis& other) {
  const Centreline& line = other.line;
  const double to_end = std::min(Distance(end, other.ReferenceEnd(true)),
                                 Distance(end, other.ReferenceEnd(false)));
  if (to_end <= kNearMiss) return to_end;
  const double station = line.StationNear(line.ToChordFrame(end));
  const double gap = line.DistanceTo(end) - other.half_thickness;
  const bool near = station > 0 && station < line.length() && gap > kSlack &&
                    gap <= kNearMiss;
  return near ? std::optional(gap) : std::nullopt;
}

bool Cross(const WallAxis& a, const WallAxis& b, double tolerance) {
  // Where walls meet at a face, their centrelines run on past each other.
  if ((a.reference != 0 || b.reference != 0) && Meet(a, b)) return false;
  const auto comes_out = [&](const WallAxis& wall, Vec2 point,
                             const WallAxis& other, double sine) {
    return std::min(Distance(point, wall.line.start()),
                    Distance(point, wall.line.end())) *
               sine >
           other.half_thickness + tolerance;
  };
  bool cross = false;
  a.ForEachPiece(WallAxis::kFacets, 0, [&](Vec2 p, Vec2 q, Interval) {
    b.ForEachPiece(WallAxis::kFacets, 0, [&](Vec2 r, Vec2 s, Interval) {
      constexpr double kSlack = 1e-9;
      const double turn = Cross(q - p, s - r);
      if (turn == 0) return;
      const double t = Cross(r - p, s - r) / turn;
      const double u = Cross(r - p, q - p) / turn;
      if (std::min({t, u, 1 - t, 1 - u}) < -kSlack) return;
      const double sine = std::abs(turn) / (Distance(p, q) * Distance(r, s));
      cross |= comes_out(a, Lerp(p, q, t), b, sine) &&
               comes_out(b, Lerp(p, q, t), a, sine);
    });
  });
  return cross;
}

bool Diverge(const WallAxis& a, const WallAxis& b) {
  const double sine = std::abs(Cross(a.line.direction(), b.line.direction()));
  return Meet(a, b) || (!a.line.curved() && !b.line.curved() &&
                        sine > kNearlyParallel && sine < 0.5);
}

bool RunTogether(const WallAxis& a, const WallAxis& b) {
  if (!a.line.curved() && !b.line.curved()) return StraightsRunTogether(a, b);
  return LiesWithin(a, b) || LiesWithin(b, a);
}

}  // namespace lintel
