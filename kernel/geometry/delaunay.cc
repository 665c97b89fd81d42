#include "kernel/geometry/delaunay.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include "kernel/geometry/cgal_delaunay.h"

namespace lintel {

bool TriangulateDelaunay(RingView points, absl::Span<const Edge> edges,
                         std::vector<std::array<uint32_t, 3>>& triangles) {
  std::vector<CGAL::Epick::Point_2> converted;
  converted.reserve(points.size());
  for (const Vec2 point : points) converted.emplace_back(point.x, point.y);
  return Delaunay<CGAL::Epick>::Tile(converted, edges, triangles);
}

}  // namespace lintel
