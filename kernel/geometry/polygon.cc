#include "kernel/geometry/polygon.h"

#include <cmath>

#include "absl/algorithm/container.h"

namespace lintel {
namespace {

bool IsOnRing(RingView ring, Vec2 point, double tolerance) {
  const Box reach = Box{point, point}.Grown(tolerance);
  bool near = false;
  ForEachEdge(ring, [&](Vec2 a, Vec2 b) {
    near = near || (reach.Touches(Box::Around(a, b)) &&
                    DistanceToSegment(point, a, b) <= tolerance);
  });
  return near;
}

bool SegmentsTouch(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return Box::Around(a, b).Touches(Box::Around(c, d)) &&
         Cross(b - a, c - a) * Cross(b - a, d - a) <= 0 &&
         Cross(d - c, a - c) * Cross(d - c, b - c) <= 0;
}

using Fractions = absl::InlinedVector<double, 8>;

// Adds the fractions at which the line from `a` to `b` may enter or leave.
void AddCrossings(RingView ring, Vec2 a, Vec2 b, double tolerance,
                  Fractions& fractions) {
  const Vec2 line = b - a;
  const double squared_length = Dot(line, line);
  const double reach = tolerance * std::sqrt(squared_length);
  const auto add = [&](Vec2 point) {
    const double fraction = Dot(point - a, line) / squared_length;
    if (fraction > 0 && fraction < 1) fractions.push_back(fraction);
  };
  ForEachEdge(ring, [&](Vec2 p, Vec2 q) {
    const double p_side = Cross(line, p - a);
    const double q_side = Cross(line, q - a);
    if (std::abs(p_side) <= reach) {
      add(p);
    } else if (std::abs(q_side) > reach && (p_side < 0) != (q_side < 0)) {
      add(Lerp(p, q, p_side / (p_side - q_side)));
    }
  });
}

}  // namespace

double Perimeter(RingView ring) {
  double length = 0;
  ForEachEdge(ring, [&](Vec2 a, Vec2 b) { length += Distance(a, b); });
  return length;
}

std::vector<Interval> Uncovered(Interval whole, std::vector<Interval> removed) {
  std::ranges::sort(removed, {}, &Interval::from);
  std::vector<Interval> rest;
  for (const Interval cover : removed) {
    if (cover.length() <= 0 || cover.from >= whole.to) continue;
    if (cover.from > whole.from) rest.push_back({whole.from, cover.from});
    whole.from = std::max(whole.from, cover.to);
  }
  if (whole.length() > 0) rest.push_back(whole);
  return rest;
}

double SignedArea(RingView ring) {
  double twice = 0;
  ForEachEdge(
      ring, [&](Vec2 a, Vec2 b) { twice += Cross(a - ring[0], b - ring[0]); });
  return twice / 2;
}

Box BoundsOf(RingView ring) {
  Box bounds;
  for (const Vec2 point : ring) bounds.Add(point);
  return bounds;
}

bool IsConvex(RingView ring) {
  if (ring.size() < 3) return false;
  const auto rises = [](Vec2 d) { return d.x > 0 || (d.x == 0 && d.y > 0); };
  int left_turns = 0;
  int right_turns = 0;
  int reversals = 0;
  bool repeats = false;
  Vec2 before = ring.front() - ring.back();
  ForEachEdge(ring, [&](Vec2 a, Vec2 b) {
    const Vec2 after = b - a;
    repeats = repeats || a == b;
    left_turns += Cross(before, after) > 0;
    right_turns += Cross(before, after) < 0;
    reversals += rises(before) != rises(after);
    before = after;
  });
  return !repeats && reversals == 2 && (left_turns == 0) != (right_turns == 0);
}

bool EdgesCross(RingView ring) {
  const size_t size = ring.size();
  for (size_t i = 0; i + 2 < size; ++i) {
    for (size_t j = i + 2; j < (i == 0 ? size - 1 : size); ++j) {
      if (SegmentsTouch(ring[i], ring[i + 1], ring[j], ring[(j + 1) % size])) {
        return true;
      }
    }
  }
  return false;
}

Ring Rectangle(Vec2 centre, Vec2 size, Vec2 axis) {
  const Vec2 along = axis * (size.x / 2);
  const Vec2 across = Left(axis) * (size.y / 2);
  return {centre - along - across, centre + along - across,
          centre + along + across, centre - along + across};
}

Shape Translated(Shape shape, Vec2 offset) {
  for (Vec2& point : shape.outline) point = point + offset;
  for (Ring& hole : shape.holes) {
    for (Vec2& point : hole) point = point + offset;
  }
  return shape;
}

double DistanceToSegment(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 line = b - a;
  const double along = Dot(point - a, line);
  if (along <= 0) return Distance(point, a);
  if (along >= Dot(line, line)) return Distance(point, b);
  return std::abs(Cross(line, point - a)) / Length(line);
}

bool Encloses(RingView ring, Vec2 point) {
  int winding = 0;
  ForEachEdge(ring, [&](Vec2 a, Vec2 b) {
    if ((a.y <= point.y) == (b.y <= point.y)) return;
    const double side = Cross(b - a, point - a);
    winding += a.y < b.y ? int{side > 0} : -int{side < 0};
  });
  return winding != 0;
}

bool Overlap(RingView a, RingView b) {
  if (a.empty() || b.empty()) return false;
  if (Encloses(a, b[0]) || Encloses(b, a[0])) return true;
  bool touch = false;
  ForEachEdge(a, [&](Vec2 p, Vec2 q) {
    ForEachEdge(
        b, [&](Vec2 r, Vec2 s) { touch = touch || SegmentsTouch(p, q, r, s); });
  });
  return touch;
}

bool Covers(const Shape& shape, Vec2 point, double tolerance) {
  if (!Encloses(shape.outline, point) &&
      !IsOnRing(shape.outline, point, tolerance)) {
    return false;
  }
  return absl::c_none_of(shape.holes, [&](const Ring& hole) {
    return Encloses(hole, point) && !IsOnRing(hole, point, tolerance);
  });
}

Intervals CoveredFractions(const Shape& shape, Vec2 a, Vec2 b,
                           double tolerance) {
  Fractions fractions = {0, 1};
  AddCrossings(shape.outline, a, b, tolerance, fractions);
  for (const Ring& hole : shape.holes) {
    AddCrossings(hole, a, b, tolerance, fractions);
  }
  absl::c_sort(fractions);

  Intervals covered;
  for (size_t i = 1; i < fractions.size(); ++i) {
    const Interval piece = {fractions[i - 1], fractions[i]};
    const Vec2 middle = Lerp(a, b, (piece.from + piece.to) / 2);
    if (piece.length() == 0 || !Covers(shape, middle, tolerance)) continue;
    if (!covered.empty() && covered.back().to == piece.from) {
      covered.back().to = piece.to;
    } else {
      covered.push_back(piece);
    }
  }
  return covered;
}

}  // namespace lintel
