#include "kernel/geometry/triangulate.h"

#include <algorithm>
#include <bitset>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "kernel/geometry/convex.h"
#include "kernel/geometry/delaunay.h"

namespace lintel {
namespace {

// Up to this many edges, clipping ears is far quicker than a Delaunay
// triangulation.
constexpr size_t kMaxEarClipping = 40;

// A point nearer than this to a line counts as on it.
constexpr double kFlat = kSmallestFeature;

using Loop = absl::InlinedVector<uint32_t, kMaxEarClipping>;

// Joins `hole` to `loop` by a bridge, from the nearest point of the loop that
// is not to the right of the hole's first. If that bridge crosses an edge,
// ClipEars later fails.
void Splice(RingView points, Loop hole, Loop& loop) {
  const Vec2 entry = points[hole.front()];
  const auto from = std::ranges::min_element(loop, {}, [&](uint32_t point) {
    const Vec2 gap = entry - points[point];
    return gap.x < 0 ? Box::kFar : Dot(gap, gap);
  });
  hole.insert(hole.end(), {hole.front(), *from});
  loop.insert(from + 1, hole.begin(), hole.end());
}

// True if `point` is clearly to the right of the line from `a` to `b`.
bool IsClearOf(Vec2 a, Vec2 b, Vec2 point) {
  const double side = Cross(b - a, point - a);
  return side < 0 && side * side > kFlat * kFlat * Dot(b - a, b - a);
}

bool IsEar(RingView points, const Loop& loop, const Triangle& ear) {
  const Vec2 a = points[ear[0]];
  const Vec2 b = points[ear[1]];
  const Vec2 c = points[ear[2]];
  return IsClearOf(a, c, b) &&
         std::all_of(loop.begin(), loop.end(), [&](uint32_t other) {
           const Vec2 p = points[other];
           return other == ear[0] || other == ear[1] || other == ear[2] ||
                  IsClearOf(c, a, p) || IsClearOf(a, b, p) ||
                  IsClearOf(b, c, p);
         });
}

// Triangulates `loop`, and returns false if it runs out of ears. Ears are
// counter-clockwise and have the loop as their boundary, so on success they
// cover each point as often as the loop winds round it.
bool ClipEars(RingView points, Loop loop, std::vector<Triangle>& triangles) {
  if (loop.size() < 3) return false;
  size_t tip = 0;
  for (size_t misses = 0; loop.size() > 2; ++tip) {
    const size_t size = loop.size();
    if (tip >= size) tip = 0;
    const Triangle ear = {loop[tip == 0 ? size - 1 : tip - 1], loop[tip],
                          loop[tip + 1 == size ? 0 : tip + 1]};
    if (IsEar(points, loop, ear)) {
      triangles.push_back(ear);
      loop.erase(loop.begin() + tip);
      misses = 0;
    } else if (++misses > size) {
      return false;
    }
  }
  return true;
}

bool IsHole(RingView points, const Loop& ring) {
  double twice = 0;
  for (size_t i = 2; i < ring.size(); ++i) {
    twice += Cross(points[ring[i - 1]] - points[ring[0]],
                   points[ring[i]] - points[ring[0]]);
  }
  return twice < 0;
}

// Clips the ears of each outline, with bridges to its holes. Returns false
// unless the edges are few, and just one leaves each point.
bool ClipSmall(RingView points, absl::Span<const Edge> edges,
               std::vector<Triangle>& triangles) {
  if (edges.size() > kMaxEarClipping || edges.size() != points.size()) {
    return false;
  }
  std::array<uint32_t, kMaxEarClipping> next = {};
  std::bitset<kMaxEarClipping> waiting;
  for (const Edge& edge : edges) {
    if (waiting[edge.from]) return false;
    waiting[edge.from] = true;
    next[edge.from] = edge.to;
  }
  // Takes the leftmost ring that remains, so an outline comes before its holes.
  const auto take_ring = [&] {
    uint32_t point = 0;
    for (uint32_t i = 1; i < points.size(); ++i) {
      if (waiting[i] && (!waiting[point] || points[i].x < points[point].x)) {
        point = i;
      }
    }
    Loop ring;
    for (; waiting[point]; point = next[point]) {
      waiting[point] = false;
      ring.push_back(point);
    }
    return ring;
  };
  Loop loop = take_ring();
  while (waiting.any()) {
    Loop ring = take_ring();
    if (IsHole(points, ring)) {
      Splice(points, std::move(ring), loop);
    } else if (!ClipEars(points, std::exchange(loop, ring), triangles)) {
      return false;
    }
  }
  return ClipEars(points, std::move(loop), triangles);
}

// Most faces are quadrilaterals. Returns false unless this is one, and its
// diagonal from the first point lies clearly inside it.
bool SplitQuad(RingView points, absl::Span<const Edge> edges,
               std::vector<Triangle>& triangles) {
  if (edges.size() != 4 || points.size() != 4) return false;
  std::array<uint32_t, 4> next = {};
  for (const Edge& edge : edges) next[edge.from] = edge.to;
  const uint32_t b = next[0];
  const uint32_t c = next[b];
  const uint32_t d = next[c];
  if (!IsClearOf(points[0], points[c], points[b]) ||
      !IsClearOf(points[c], points[0], points[d])) {
    return false;
  }
  triangles = {{0, b, c}, {0, c, d}};
  return true;
}

// Joins every edge to one point. The spokes cancel whatever the shape.
void Fan(absl::Span<const Edge> edges, std::vector<Triangle>& triangles) {
  for (const auto [from, to] : edges) {
    const uint32_t hub = edges.front().from;
    if (from != hub && to != hub) triangles.push_back({hub, from, to});
  }
}

}  // namespace

bool Triangulate(RingView points, absl::Span<const Edge> edges,
                 std::vector<Triangle>& triangles) {
  triangles.clear();
  if (edges.empty()) return true;
  if (SplitQuad(points, edges, triangles) ||
      ClipSmall(points, edges, triangles)) {
    return true;
  }
  triangles.clear();
  if (TriangulateDelaunay(points, edges, triangles)) return true;
  Fan(edges, triangles);
  return false;
}

std::vector<Ring> ConvexPieces(const Shape& shape) {
  if (shape.holes.empty() && IsConvex(shape.outline)) {
    return {ConvexHull(shape.outline)};
  }
  const std::optional<Region> region = Resolve(shape, kSmallestFeature);
  if (!region) return {};
  std::vector<Triangle> triangles;
  Triangulate(region->points, region->edges, triangles);
  std::vector<Ring> rings;
  rings.reserve(triangles.size());
  for (const auto [a, b, c] : triangles) {
    rings.push_back({region->points[a], region->points[b], region->points[c]});
  }
  return rings;
}

}  // namespace lintel
