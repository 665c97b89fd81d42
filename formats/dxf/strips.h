#ifndef LINTEL_FORMATS_DXF_STRIPS_H_
#define LINTEL_FORMATS_DXF_STRIPS_H_

#include <cmath>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "kernel/geometry/box_index.h"
#include "kernel/geometry/polygon.h"

namespace lintel::dxf {

// A straight piece of wall in plan, in metres. With no thickness it is a line.
struct Strip {
  double length() const { return Distance(from, to); }
  Vec2 along() const { return Normalized(to - from); }
  // Returns a point as its distance along the strip, and to the left of its
  // middle.
  Vec2 Local(Vec2 point) const { return Unturned(point - from, along()); }
  Vec2 At(double distance) const { return from + along() * distance; }
  Ring Outline() const {
    return Rectangle(Lerp(from, to, 0.5), {length(), thickness}, along());
  }
  // Returns the stretch of this strip's endless line that `other` lies beside.
  Interval SpanOf(const Strip& other) const;
  // True if the two are parallel, to within a degree or so.
  bool IsParallel(const Strip& other) const {
    return std::abs(Cross(along(), other.along())) < 0.02;
  }

  Vec2 from;
  Vec2 to;
  double thickness = 0;
};

// Finds strips by their place.
class StripIndex {
 public:
  explicit StripIndex(absl::Span<const Strip> strips);

  // Returns the indices of the strips that may be within `reach` of the box
  // round two points, in order.
  std::vector<uint32_t> Near(Vec2 a, Vec2 b, double reach) const {
    return index_.Find(Box::Around(a, b).Grown(reach));
  }
  // True if so many strips lie near one that comparing them all would take too
  // long.
  bool IsCrowded(absl::Span<const Strip> strips) const;

 private:
  BoxIndex index_;
};

// Joins strips of one thickness that run on from each other, or overlap, in one
// line.
std::vector<Strip> Merged(absl::Span<const Strip> strips);

// Returns the strips between pairs of parallel lines that are up to 0.8 m
// apart, the nearest first. Lines between the layers of one wall are passed
// over. `may_be_wall` can rule out a strip.
std::vector<Strip> PairFaces(absl::Span<const Strip> lines,
                             absl::FunctionRef<bool(const Strip&)> may_be_wall);

}  // namespace lintel::dxf

#endif  // LINTEL_FORMATS_DXF_STRIPS_H_
