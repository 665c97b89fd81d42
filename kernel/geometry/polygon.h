#ifndef LINTEL_KERNEL_GEOMETRY_POLYGON_H_
#define LINTEL_KERNEL_GEOMETRY_POLYGON_H_

#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "kernel/geometry/vector.h"

namespace lintel {

// A closed polyline. The first point is not repeated at the end.
using Ring = std::vector<Vec2>;
using RingView = absl::Span<const Vec2>;

// A polygon with holes: the area that the outline winds round, less all that
// any hole winds round. Rings may run either way, and cross themselves and each
// other.
struct Shape {
  friend bool operator==(const Shape&, const Shape&) = default;

  Ring outline;
  std::vector<Ring> holes;
};

struct Interval {
  double length() const { return to - from; }
  friend bool operator==(const Interval&, const Interval&) = default;

  double from = 0;
  double to = 0;
};
using Intervals = absl::InlinedVector<Interval, 2>;

// Returns the parts of `whole` that none of `removed` covers.
std::vector<Interval> Uncovered(Interval whole, std::vector<Interval> removed);

// Calls `visit(from, to)` for each edge of `ring`.
template <typename Visit>
void ForEachEdge(RingView ring, Visit visit) {
  for (size_t i = 0; i < ring.size(); ++i) {
    visit(ring[i], ring[i + 1 == ring.size() ? 0 : i + 1]);
  }
}

// Returns the ring's area, which is positive if it runs counter-clockwise.
double SignedArea(RingView ring);
double Perimeter(RingView ring);
Box BoundsOf(RingView ring);

// True if the ring goes round once and always turns the same way. Points on a
// straight edge are allowed, but a repeated point is not.
bool IsConvex(RingView ring);

// True if any two edges that are not neighbours touch. Takes quadratic time.
bool EdgesCross(RingView ring);

// Returns a counter-clockwise rectangle whose width, `size.x`, lies along the
// unit vector `axis`.
Ring Rectangle(Vec2 centre, Vec2 size, Vec2 axis = {1, 0});

Shape Translated(Shape shape, Vec2 offset);

double DistanceToSegment(Vec2 point, Vec2 a, Vec2 b);

// True if the ring winds round `point`. For a point on the ring, either answer
// is possible.
bool Encloses(RingView ring, Vec2 point);

// True if the areas of two rings share a point.
bool Overlap(RingView a, RingView b);

// True if `point` is in `shape`, or within `tolerance` of its boundary.
bool Covers(const Shape& shape, Vec2 point, double tolerance);

// Returns the parts of the segment from `a` to `b` that `shape` covers, as
// fractions from 0 to 1. The intervals are in order, and do not touch.
Intervals CoveredFractions(const Shape& shape, Vec2 a, Vec2 b,
                           double tolerance);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_POLYGON_H_
