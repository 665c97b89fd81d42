#ifndef LINTEL_KERNEL_GEOMETRY_REGION_H_
#define LINTEL_KERNEL_GEOMETRY_REGION_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "kernel/geometry/polygon.h"
#include "kernel/geometry/vector.h"

namespace lintel {

// Features smaller than this, in metres, are merged away.
inline constexpr double kSmallestFeature = 1e-5;

// Both functions return the size of the smallest feature that survives rounding
// to float: at a coordinate, or anywhere in a box. It is kSmallestFeature up to
// about 42 m from the origin, and grows in proportion beyond.
double FeatureSizeAt(double coordinate);
double FeatureSizeIn(const Box& bounds);

// A directed edge between two indexed points.
struct Edge {
  uint32_t from;
  uint32_t to;
};

// An area with a clean boundary. The inside is to the left of every edge. Edges
// meet only at their ends, and as many leave each point as reach it.
struct Region {
  bool empty() const { return edges.empty(); }
  double Area() const;

  std::vector<Vec2> points;
  std::vector<Edge> edges;
};

// Resolves all touching, nesting and crossing in `shape`. Points within
// `feature_size` of each other become one, and an edge that passes within half
// of that of a point is led through it; no other coordinate changes.
//
// Returns nothing in the rare tangle where that snapping does not settle, and
// may do so once the thread's Work is halted.
std::optional<Region> Resolve(const Shape& shape, double feature_size);

// Returns the area that `rings` wind round counter-clockwise more often than
// clockwise. It snaps, and may return nothing, as Resolve does.
std::optional<Region> ResolvePositive(absl::Span<const Ring> rings,
                                      double feature_size);

// Returns the area that the edges of `kept` wind round, less that which those
// of `removed` do. The edges of each must form loops, but may cross and
// overlap. Loops that run opposite ways cancel where they overlap. It snaps,
// and may return nothing, as Resolve does.
std::optional<Region> Subtract(const Region& kept, const Region& removed,
                               double feature_size);

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_REGION_H_
