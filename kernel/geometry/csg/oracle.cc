#include "kernel/geometry/csg/oracle.h"

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Nef_polyhedron_3.h>
#include <CGAL/Polygon_mesh_processing/self_intersections.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/boost/graph/generators.h>

#include <utility>

namespace lintel {
namespace {

using Point = CGAL::Epeck::Point_3;
using Nef = CGAL::Nef_polyhedron_3<CGAL::Epeck>;
using TriangleMesh = CGAL::Surface_mesh<Point>;

Point ExactOf(const Vec3& p) { return {p.x, p.y, p.z}; }

Vec3 Approximate(const Point& p) {
  return {CGAL::to_double(p.exact().x()), CGAL::to_double(p.exact().y()),
          CGAL::to_double(p.exact().z())};
}

}  // namespace

struct OracleSolid::Exact {
  Nef nef;
};

OracleSolid::OracleSolid() : OracleSolid(Exact()) {}

OracleSolid::OracleSolid(Exact exact)
    : exact_(std::make_shared<Exact>(std::move(exact))) {}

OracleSolid OracleSolid::Within(const Convex& convex, const Box3& bounds) {
  TriangleMesh box;
  CGAL::make_hexahedron(
      CGAL::Epeck::Iso_cuboid_3(ExactOf(bounds.min), ExactOf(bounds.max)), box);
  Nef nef(box);
  for (const auto& [n, offset, label] : convex) {
    nef = nef.intersection(Nef::Plane_3(n.x, n.y, n.z, -offset),
                           Nef::CLOSED_HALFSPACE);
  }
  return OracleSolid({nef});
}

std::optional<OracleSolid> OracleSolid::Of(const Polyhedron& surface) {
  using Vertex = TriangleMesh::Vertex_index;
  if (surface.faces.empty()) return OracleSolid();
  TriangleMesh mesh;
  for (const Vec3& point : surface.points) mesh.add_vertex(ExactOf(point));
  for (const Polyhedron::Face& face : surface.faces) {
    for (const auto [a, b, c] : face.triangles) {
      if (!mesh.add_face(Vertex(face.corners[a]), Vertex(face.corners[b]),
                         Vertex(face.corners[c]))
               .is_valid()) {
        return std::nullopt;
      }
    }
  }
  for (const Vertex vertex : mesh.vertices()) {
    if (mesh.is_isolated(vertex)) mesh.remove_vertex(vertex);
  }
  mesh.collect_garbage();
  if (CGAL::Polygon_mesh_processing::does_self_intersect(mesh)) {
    return std::nullopt;
  }
  return OracleSolid({Nef(mesh)});
}

OracleSolid operator|(const OracleSolid& a, const OracleSolid& b) {
  return OracleSolid({a.exact_->nef + b.exact_->nef});
}

OracleSolid operator&(const OracleSolid& a, const OracleSolid& b) {
  return OracleSolid({a.exact_->nef * b.exact_->nef});
}

OracleSolid operator-(const OracleSolid& a, const OracleSolid& b) {
  return OracleSolid({a.exact_->nef - b.exact_->nef});
}

// Sums a cone from the origin over each side of a facet that faces into the
// solid.
double OracleSolid::Volume() const {
  const Nef& nef = exact_->nef;
  double volume = 0;
  for (auto facet = nef.halffacets_begin(); facet != nef.halffacets_end();
       ++facet) {
    if (!facet->incident_volume()->mark()) continue;
    std::optional<Vec3> hub;
    for (auto cycle = facet->facet_cycles_begin();
         cycle != facet->facet_cycles_end(); ++cycle) {
      if (!cycle.is_shalfedge()) continue;
      const Nef::SHalfedge_const_handle first(cycle);
      Nef::SHalfedge_const_handle edge = first;
      do {
        const Vec3 from = Approximate(edge->source()->center_vertex()->point());
        edge = edge->next();
        const Vec3 to = Approximate(edge->source()->center_vertex()->point());
        if (!hub) hub = from;
        volume += Dot(*hub, Cross(to, from)) / 6;
      } while (edge != first);
    }
  }
  return volume;
}

}  // namespace lintel
