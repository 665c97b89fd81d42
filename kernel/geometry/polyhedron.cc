#include "kernel/geometry/polyhedron.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>
#include <variant>
#include <vector>

#include "kernel/geometry/cgal_delaunay.h"

namespace lintel {
namespace {

using Vertex = Polyhedron::Vertex_index;
using Halfedge = Polyhedron::Halfedge_index;
using Face = Polyhedron::Face_index;
using Planes = std::vector<CGAL::Epeck::Plane_3>;

// A quick test in doubles that errs toward yes.
bool MayBeCorner(const Convex& convex, const HalfSpace& a, const HalfSpace& b,
                 const HalfSpace& c) {
  const double volume = Dot(a.normal, Cross(b.normal, c.normal));
  if (std::abs(volume) < 1e-9) return volume != 0;
  const Vec3 point = (Cross(b.normal, c.normal) * a.offset +
                      Cross(c.normal, a.normal) * b.offset +
                      Cross(a.normal, b.normal) * c.offset) *
                     (1 / volume);
  return std::ranges::all_of(convex, [&](const HalfSpace& each) {
    return Dot(each.normal, point) - each.offset < 1e-4 * (1 + Length(point));
  });
}

std::set<ExactPoint> CornersOf(const Convex& convex, const Planes& planes) {
  std::set<ExactPoint> corners;
  for (size_t i = 0; i < planes.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      for (size_t k = 0; k < j; ++k) {
        if (!MayBeCorner(convex, convex[i], convex[j], convex[k])) continue;
        const auto meeting =
            CGAL::intersection(planes[i], planes[j], planes[k]);
        const ExactPoint* point =
            meeting ? std::get_if<ExactPoint>(&*meeting) : nullptr;
        if (point != nullptr &&
            std::ranges::none_of(planes, [&](const auto& plane) {
              return plane.has_on_positive_side(*point);
            })) {
          corners.insert(*point);
        }
      }
    }
  }
  return corners;
}

// Finds the flat faces that a mesh's triangles make up, and tiles each anew.
class Retiler {
 public:
  explicit Retiler(const Polyhedron& solid)
      : solid_(solid),
        creased_(solid.num_edges()),
        visited_(solid.num_faces()) {
    std::map<Vertex, int> creases;
    for (const auto edge : solid.edges()) {
      const Halfedge h = edge.halfedge();
      creased_[edge] =
          !CGAL::coplanar(At(h), At(solid.next(h)), At(solid.opposite(h)),
                          At(solid.next(solid.opposite(h))));
      creases[solid.source(h)] += creased_[edge];
      creases[solid.target(h)] += creased_[edge];
    }
    for (const auto [vertex, count] : creases) {
      if (count > 2) corners_.push_back(vertex);
    }
    std::ranges::sort(corners_, [&](Vertex a, Vertex b) {
      return solid.point(a) < solid.point(b);
    });
    for (uint32_t i = 0; i < corners_.size(); ++i) index_[corners_[i]] = i;
  }

  std::optional<Polyhedron> Retile() {
    std::vector<Triangle> triangles;
    for (const Face face : solid_.faces()) {
      if (!visited_[face] && !Tile(face, BoundaryFrom(face), triangles)) {
        return std::nullopt;
      }
    }
    std::ranges::sort(triangles);
    Polyhedron result;
    for (const Vertex corner : corners_) {
      result.add_vertex(solid_.point(corner));
    }
    for (const auto [a, b, c] : triangles) {
      if (!result.add_face(Vertex(a), Vertex(b), Vertex(c)).is_valid()) {
        return std::nullopt;
      }
    }
    return result;
  }

 private:
  const ExactPoint& At(Halfedge h) const {
    return solid_.point(solid_.target(h));
  }
  bool IsCrease(Halfedge h) const { return creased_[solid_.edge(h)]; }

  // Follows a crease to the corner where it ends.
  uint32_t EndOf(Halfedge h) const {
    while (!index_.contains(solid_.target(h))) {
      for (h = solid_.next(h); !IsCrease(h);) {
        h = solid_.next(solid_.opposite(h));
      }
    }
    return index_.at(solid_.target(h));
  }

  // The edges, from corner to corner, round the flat face that holds `first`.
  std::vector<Edge> BoundaryFrom(Face first) {
    std::vector<Edge> boundary;
    for (std::vector<Face> pending = {first}; !pending.empty();) {
      const Face face = pending.back();
      pending.pop_back();
      if (visited_[face]) continue;
      visited_[face] = true;
      for (const Halfedge h :
           solid_.halfedges_around_face(solid_.halfedge(face))) {
        if (!IsCrease(h)) {
          pending.push_back(solid_.face(solid_.opposite(h)));
        } else if (const auto from = index_.find(solid_.source(h));
                   from != index_.end()) {
          boundary.push_back({from->second, EndOf(h)});
        }
      }
    }
    return boundary;
  }

  // The two axes that see the face most squarely, and counter-clockwise.
  std::pair<int, int> ViewOf(Face face) const {
    const Halfedge h = solid_.halfedge(face);
    const auto normal =
        CGAL::normal(At(h), At(solid_.next(h)), At(solid_.prev(h)));
    int axis = 0;
    for (const int other : {1, 2}) {
      if (CGAL::abs(normal[other]) > CGAL::abs(normal[axis])) axis = other;
    }
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    return normal[axis] > 0 ? std::pair(first, second)
                            : std::pair(second, first);
  }

  bool Tile(Face face, std::vector<Edge> boundary,
            std::vector<Triangle>& triangles) const {
    std::ranges::sort(boundary, {},
                      [](Edge edge) { return std::pair(edge.from, edge.to); });
    std::vector<uint32_t> used;
    std::vector<CGAL::Epeck::Point_2> points;
    const auto [x, y] = ViewOf(face);
    for (const Edge edge : boundary) {
      if (!used.empty() && used.back() == edge.from) continue;
      used.push_back(edge.from);
      const ExactPoint& point = solid_.point(corners_[edge.from]);
      points.emplace_back(point[x], point[y]);
    }
    for (Edge& edge : boundary) {
      for (uint32_t* end : {&edge.from, &edge.to}) {
        *end = std::ranges::lower_bound(used, *end) - used.begin();
      }
    }
    std::vector<Triangle> own;
    if (!Delaunay<CGAL::Epeck>::Tile(points, boundary, own)) return false;
    for (const auto [a, b, c] : own) {
      triangles.push_back({used[a], used[b], used[c]});
    }
    return true;
  }

  const Polyhedron& solid_;
  std::vector<bool> creased_;
  std::vector<bool> visited_;
  // In order of their coordinates.
  std::vector<Vertex> corners_;
  std::map<Vertex, uint32_t> index_;
};

}  // namespace

Polyhedron MakeConvex(const Convex& convex) {
  Planes planes;
  for (const auto& [n, offset, slot] : convex) {
    planes.emplace_back(n.x, n.y, n.z, -offset);
  }
  Polyhedron solid;
  for (const ExactPoint& corner : CornersOf(convex, planes)) {
    solid.add_vertex(corner);
  }
  std::set<std::vector<Vertex>> seen;
  for (const CGAL::Epeck::Plane_3& plane : planes) {
    std::vector<Vertex> face;
    Vertex behind;
    for (const Vertex vertex : solid.vertices()) {
      (plane.has_on(solid.point(vertex)) ? face.emplace_back() : behind) =
          vertex;
    }
    if (!behind.is_valid()) return {};
    if (face.size() < 3 || !seen.insert(face).second) continue;
    std::sort(face.begin() + 1, face.end(), [&](Vertex a, Vertex b) {
      return CGAL::orientation(solid.point(face[0]), solid.point(a),
                               solid.point(b),
                               solid.point(behind)) == CGAL::NEGATIVE;
    });
    for (size_t i = 2; i < face.size(); ++i) {
      solid.add_face(face[0], face[i - 1], face[i]);
    }
  }
  return solid;
}

std::optional<Polyhedron> Canonical(const Polyhedron& solid) {
  return Retiler(solid).Retile();
}

}  // namespace lintel
