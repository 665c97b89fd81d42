#include "kernel/geometry/offset.h"

#include <algorithm>
#include <cmath>

#include "kernel/geometry/outlines.h"
#include "kernel/geometry/region.h"

namespace lintel {
namespace {

// An edge, and how far it moves.
struct MovedEdge {
  MovedEdge(Vec2 from, Vec2 to, double offset)
      : direction(Normalized(to - from)),
        length(Distance(from, to)),
        distance(offset) {}

  Vec2 shift() const { return Left(direction) * -distance; }

  Vec2 direction;
  double length;
  double distance;
};

// Returns where two moved edges meet, relative to their corner, or nothing if
// that is too far from it.
std::optional<Vec2> MitreOf(const MovedEdge& in, const MovedEdge& out) {
  const double cosine = Dot(in.direction, out.direction);
  if (in.distance == out.distance) {
    if ((1 + cosine) / 2 * kLongestMitre * kLongestMitre < 1) {
      return std::nullopt;
    }
    return (in.shift() + out.shift()) / (1 + cosine);
  }
  const double sine = Cross(in.direction, out.direction);
  const double gap = out.distance - in.distance * cosine;
  const double most = std::max(std::abs(in.distance), std::abs(out.distance));
  if (std::abs(gap) >= (kLongestMitre - 1) * most * std::abs(sine)) {
    return std::nullopt;
  }
  // At a blunt corner, the edge that moves farther is shortened.
  const double out_gap = in.distance - out.distance * cosine;
  if (gap / sine < -in.length / 2 || out_gap / sine < -out.length / 2) {
    return std::nullopt;
  }
  return in.shift() + in.direction * (gap / sine);
}

// Appends the way from one moved edge to the next.
void AddCorner(Vec2 corner, const MovedEdge& in, const MovedEdge& out,
               Ring& moved) {
  const Vec2 before = corner + in.shift();
  const Vec2 after = corner + out.shift();
  // Where the moved edges overlap, a detour through the corner makes each band
  // count whole, however short its edge is.
  if (Cross(in.direction, out.direction) * (in.distance + out.distance) < 0) {
    moved.insert(moved.end(), {before, corner, after});
    return;
  }
  if (const std::optional<Vec2> mitre = MitreOf(in, out)) {
    moved.push_back(corner + *mitre);
    return;
  }
  const double cosine = std::sqrt(
      std::clamp((1 + Dot(in.direction, out.direction)) / 2, 0.0, 1.0));
  const double beyond = std::sqrt((1 - cosine) / (1 + cosine));
  moved.insert(moved.end(),
               {before + in.direction * (std::abs(in.distance) * beyond),
                after - out.direction * (std::abs(out.distance) * beyond)});
}

// The result winds round each point as `ring` does, plus or minus once for each
// edge or corner that sweeps over it. The ring's own entries are removed from
// the front of `distances`.
Ring Moved(RingView ring, absl::Span<const double>& distances) {
  Ring moved;
  MovedEdge in = {ring.back(), ring.front(), distances[ring.size() - 1]};
  ForEachEdge(ring, [&](Vec2 from, Vec2 to) {
    const MovedEdge out = {from, to, distances.front()};
    distances.remove_prefix(1);
    AddCorner(from, in, out, moved);
    in = out;
  });
  return moved;
}

}  // namespace

std::optional<std::vector<Shape>> Offset(absl::Span<const Shape> pieces,
                                         absl::Span<const double> distances,
                                         double feature_size) {
  std::vector<Ring> rings;
  for (const Shape& piece : pieces) {
    rings.push_back(Moved(piece.outline, distances));
    feature_size =
        std::max(feature_size, FeatureSizeIn(BoundsOf(rings.back())));
    for (const Ring& hole : piece.holes) {
      rings.push_back(Moved(hole, distances));
    }
  }
  const std::optional<Region> region = ResolvePositive(rings, feature_size);
  return region ? std::optional(PiecesOf(*region)) : std::nullopt;
}

}  // namespace lintel
