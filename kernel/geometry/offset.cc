#include "kernel/geometry/offset.h"

#include <algorithm>
#include <cmath>

#include "kernel/geometry/outlines.h"
#include "kernel/geometry/region.h"

namespace lintel {
namespace {

// Appends the way from one moved edge to the next. `in` and `out` are the unit
// directions of the two edges.
void AddCorner(Vec2 corner, Vec2 in, Vec2 out, double distance, Ring& moved) {
  const Vec2 before = Left(in) * -distance;
  const Vec2 after = Left(out) * -distance;
  // Where the moved edges overlap, a detour through the corner makes each band
  // count whole, however short its edge is.
  if (Cross(in, out) * distance < 0) {
    moved.insert(moved.end(), {corner + before, corner, corner + after});
    return;
  }
  const double squared_cosine = (1 + Dot(in, out)) / 2;
  if (squared_cosine * kLongestMitre * kLongestMitre >= 1) {
    moved.push_back(corner + (before + after) / (2 * squared_cosine));
    return;
  }
  const double cosine = std::sqrt(std::max(squared_cosine, 0.0));
  const double beyond =
      std::abs(distance) * std::sqrt((1 - cosine) / (1 + cosine));
  moved.insert(moved.end(),
               {corner + before + in * beyond, corner + after - out * beyond});
}

// The result winds round each point as `ring` does, plus or minus once for each
// edge or corner that sweeps over it.
Ring Moved(RingView ring, double distance) {
  Ring moved;
  Vec2 in = Normalized(ring.front() - ring.back());
  ForEachEdge(ring, [&](Vec2 from, Vec2 to) {
    const Vec2 out = Normalized(to - from);
    AddCorner(from, in, out, distance, moved);
    in = out;
  });
  return moved;
}

}  // namespace

std::optional<std::vector<Shape>> Offset(absl::Span<const Shape> pieces,
                                         double distance, double feature_size) {
  std::vector<Ring> rings;
  for (const Shape& piece : pieces) {
    rings.push_back(Moved(piece.outline, distance));
    feature_size =
        std::max(feature_size, FeatureSizeIn(BoundsOf(rings.back())));
    for (const Ring& hole : piece.holes) rings.push_back(Moved(hole, distance));
  }
  const std::optional<Region> region = ResolvePositive(rings, feature_size);
  return region ? std::optional(PiecesOf(*region)) : std::nullopt;
}

}  // namespace lintel
