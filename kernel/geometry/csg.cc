#include "kernel/geometry/csg.h"

#include <CGAL/Polygon_mesh_processing/corefinement.h>
#include <CGAL/Polygon_mesh_processing/manifoldness.h>
#include <CGAL/Polygon_mesh_processing/orientation.h>
#include <CGAL/Polygon_mesh_processing/self_intersections.h>

#include <algorithm>
#include <array>
#include <exception>
#include <iterator>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "kernel/geometry/facets.h"
#include "kernel/geometry/polyhedron.h"

namespace lintel {
namespace {

namespace pmp = CGAL::Polygon_mesh_processing;

using Vertex = Polyhedron::Vertex_index;
using Operation = pmp::Corefinement::Boolean_operation_type;

// From the exact value, so that it does not depend on how far CGAL's lazy
// evaluation happens to have got.
Vec3 Rounded(const ExactPoint& point) {
  const auto& exact = CGAL::exact(point);
  return {CGAL::to_double(exact.x()), CGAL::to_double(exact.y()),
          CGAL::to_double(exact.z())};
}

PaintedPlane Painted(const HalfSpace& half) {
  const Vec3 normal = Normalized(half.normal);
  const Vec3 origin = normal * (half.offset / Length(half.normal));
  const Vec3 right = TextureRight(normal);
  return {{origin, origin + right, origin + Cross(normal, right)}, half.slot};
}

// A boolean of two clean solids can touch itself only where their surfaces met.
// Corefining has put a vertex there, so there is no need to test faces.
bool TouchesItself(const Polyhedron& result) {
  std::vector<Polyhedron::Halfedge_index> pinches;
  pmp::non_manifold_vertices(result, std::back_inserter(pinches));
  std::vector<ExactPoint> points;
  for (const Vertex vertex : result.vertices()) {
    points.push_back(result.point(vertex));
  }
  std::sort(points.begin(), points.end());
  return !pinches.empty() ||
         std::adjacent_find(points.begin(), points.end()) != points.end();
}

// Corefining changes its operands even when it fails, so it gets copies.
std::optional<Polyhedron> Combine(Polyhedron a, Polyhedron b,
                                  Operation operation) {
  if (b.is_empty()) return operation == Operation::INTERSECTION ? b : a;
  if (a.is_empty()) return operation == Operation::UNION ? b : a;
  Polyhedron raw;
  std::array<std::optional<Polyhedron*>, 4> outputs;
  outputs[operation] = &raw;
  try {
    if (!pmp::corefine_and_compute_boolean_operations(a, b,
                                                      outputs)[operation]) {
      return std::nullopt;
    }
    // Pieces that touch at a corner or an edge would break the next boolean.
    if (TouchesItself(raw)) return std::nullopt;
#ifdef CGAL_DEBUG
    CHECK(!pmp::does_self_intersect(raw));
#endif
    return Canonical(raw);
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace

struct Solid::Exact {
  void Place(const Matrix& matrix) {
    const auto& [x, y, z] = matrix.axes;
    const Vec3& o = matrix.origin;
    const CGAL::Epeck::Aff_transformation_3 map(x.x, y.x, z.x, o.x, x.y, y.y,
                                                z.y, o.y, x.z, y.z, z.z, o.z);
    const double volume = Dot(x, Cross(y, z));
    if (std::abs(volume) < 1e-12) polyhedron.clear();
    for (ExactPoint& point : polyhedron.points()) point = map(point);
    if (volume < 0) pmp::reverse_face_orientations(polyhedron);
    for (PaintedPlane& plane : planes) {
      for (Vec3& point : plane.points) point = matrix.Apply(point);
    }
  }

  void Apply(Operation operation, Exact& other) {
    failed = failed || other.failed;
    if (failed) return;
    std::optional<Polyhedron> result =
        Combine(polyhedron, other.polyhedron, operation);
    // No edge of an ordinary plan runs along any of these.
    for (const Vec3& nudge :
         {Vec3{2e-6, 3e-6, 1e-6}, Vec3{-5e-6, -7e-6, 2e-6}}) {
      if (result) break;
      other.Place({.origin = nudge});
      result = Combine(polyhedron, other.polyhedron, operation);
    }
    failed = !result;
    if (result) polyhedron = *std::move(result);
    planes.insert(planes.end(), other.planes.begin(), other.planes.end());
  }

  Polyhedron polyhedron;
  std::vector<PaintedPlane> planes;
  bool failed = false;
};

Solid::Solid() : exact_(std::make_unique<Exact>()) {}

Solid::Solid(const Convex& convex) : Solid() {
  exact_->failed = !std::ranges::all_of(convex, [](const HalfSpace& half) {
    return std::isfinite(half.offset + Length(half.normal)) &&
           Length(half.normal) > 0;
  });
  if (failed()) return;
  exact_->polyhedron = MakeConvex(convex);
  exact_->failed = !CGAL::is_closed(exact_->polyhedron);
  for (const HalfSpace& half : convex) exact_->planes.push_back(Painted(half));
}

Solid::Solid(const Mesh& mesh, std::string_view top_slot,
             std::string_view side_slot)
    : Solid() {
  Polyhedron& solid = exact_->polyhedron;
  std::map<std::array<float, 3>, Vertex> vertices;
  for (size_t i = 0; i < mesh.indices.size() && !failed(); i += 3) {
    PaintedPlane plane = {
        .slot = mesh.normals[mesh.indices[i]][1] > 0 ? top_slot : side_slot};
    std::array<Vertex, 3> face;
    for (int k = 0; k < 3; ++k) {
      const std::array<float, 3>& p = mesh.positions[mesh.indices[i + k]];
      const auto [entry, added] = vertices.try_emplace(p);
      if (added) entry->second = solid.add_vertex({p[0], p[1], p[2]});
      face[k] = entry->second;
      plane.points[k] = {p[0], p[1], p[2]};
    }
    exact_->planes.push_back(plane);
    exact_->failed = !solid.add_face(face).is_valid();
  }
  exact_->failed =
      failed() || !CGAL::is_closed(solid) || pmp::does_self_intersect(solid);
}

Solid Solid::Failed() {
  Solid solid;
  solid.exact_->failed = true;
  return solid;
}

Solid::Solid(Solid&&) noexcept = default;
Solid& Solid::operator=(Solid&&) noexcept = default;
Solid::~Solid() = default;

bool Solid::failed() const { return exact_->failed; }

Solid& Solid::Unite(Solid other) {
  exact_->Apply(pmp::Corefinement::UNION, *other.exact_);
  return *this;
}

Solid& Solid::Subtract(Solid other) {
  exact_->Apply(pmp::Corefinement::TM1_MINUS_TM2, *other.exact_);
  return *this;
}

Solid& Solid::Intersect(Solid other) {
  exact_->Apply(pmp::Corefinement::INTERSECTION, *other.exact_);
  return *this;
}

Solid& Solid::Place(const Matrix& matrix) {
  if (!failed() && matrix != Matrix{}) exact_->Place(matrix);
  return *this;
}

void Solid::AddTo(MeshBuilder& mesh) const {
  if (failed()) return;
  const Polyhedron& solid = exact_->polyhedron;
  std::vector<Vec3> points;
  for (const ExactPoint& point : solid.points()) {
    points.push_back(Rounded(point));
  }
  std::vector<Triangle> triangles;
  for (const auto face : solid.faces()) {
    const auto edge = solid.halfedge(face);
    triangles.push_back({solid.source(edge).idx(), solid.target(edge).idx(),
                         solid.target(solid.next(edge)).idx()});
  }
  AddFacets(points, triangles, exact_->planes, mesh);
}

}  // namespace lintel
