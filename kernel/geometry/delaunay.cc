#include "kernel/geometry/delaunay.h"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

namespace lintel {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;

struct Mark {
  bool inside = false;
};

using Cdt = CGAL::Constrained_Delaunay_triangulation_2<
    Kernel,
    CGAL::Triangulation_data_structure_2<
        CGAL::Triangulation_vertex_base_with_info_2<uint32_t, Kernel>,
        CGAL::Triangulation_face_base_with_info_2<
            Mark, Kernel, CGAL::Constrained_triangulation_face_base_2<Kernel>>>,
    CGAL::No_constraint_intersection_requiring_constructions_tag>;
using Face = Cdt::Face_handle;
using Vertices = std::vector<Cdt::Vertex_handle>;

// Returns false if the points are not distinct, or span no area.
bool InsertPoints(RingView points, Cdt& cdt, Vertices& vertices) {
  vertices.reserve(points.size());
  Face hint;
  for (const Vec2 point : points) {
    const auto vertex = cdt.insert({point.x, point.y}, hint);
    vertex->info() = vertices.size();
    vertices.push_back(vertex);
    hint = vertex->face();
  }
  return cdt.number_of_vertices() == points.size() && cdt.dimension() == 2;
}

// Marks all that can be reached from `pending` without crossing a constraint.
void Flood(std::vector<Face> pending) {
  while (!pending.empty()) {
    const Face face = pending.back();
    pending.pop_back();
    if (std::exchange(face->info().inside, true)) continue;
    for (int side = 0; side < 3; ++side) {
      if (!face->is_constrained(side)) {
        pending.push_back(face->neighbor(side));
      }
    }
  }
}

// Returns false unless each edge ends up with the inside on its left alone.
bool MarkInside(absl::Span<const Edge> edges, const Vertices& vertices,
                Cdt& cdt) {
  for (const auto [from, to] : edges) {
    cdt.insert_constraint(vertices[from], vertices[to]);
  }
  std::vector<Face> left;
  std::vector<Face> right;
  for (const auto [from, to] : edges) {
    Face face;
    int side = 0;
    if (!cdt.is_edge(vertices[from], vertices[to], face, side)) {
      return false;
    }
    const bool on_left = face->vertex(Cdt::ccw(side)) == vertices[from];
    left.push_back(on_left ? face : face->neighbor(side));
    right.push_back(on_left ? face->neighbor(side) : face);
  }
  Flood(std::move(left));
  return !cdt.infinite_face()->info().inside &&
         std::ranges::none_of(right,
                              [](Face face) { return face->info().inside; });
}

}  // namespace

bool TriangulateDelaunay(RingView points, absl::Span<const Edge> edges,
                         std::vector<std::array<uint32_t, 3>>& triangles) {
  Cdt cdt;
  Vertices vertices;
  try {
    if (!InsertPoints(points, cdt, vertices)) return false;
    if (!MarkInside(edges, vertices, cdt)) return false;
  } catch (const std::exception&) {
    return false;  // Two edges cross.
  }
  for (const Face face : cdt.finite_face_handles()) {
    if (!face->info().inside) continue;
    auto& triangle = triangles.emplace_back();
    for (int i = 0; i < 3; ++i) triangle[i] = face->vertex(i)->info();
    std::ranges::rotate(triangle, std::ranges::min_element(triangle));
  }
  // The order must not depend on how CGAL lays out its memory.
  std::ranges::sort(triangles);
  return true;
}

}  // namespace lintel
