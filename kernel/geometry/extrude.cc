#include "kernel/geometry/extrude.h"

#include <utility>
#include <vector>

#include "absl/container/fixed_array.h"
#include "kernel/geometry/triangulate.h"

namespace lintel {
namespace {

// Triangles that run counter-clockwise in plan face down.
std::vector<Triangle> FacingDown(const Region& region) {
  std::vector<Triangle> triangles;
  triangles.reserve(region.edges.size());
  Triangulate(region.points, region.edges, triangles);
  return triangles;
}

std::vector<Triangle> Flipped(std::vector<Triangle> triangles) {
  for (Triangle& triangle : triangles) std::swap(triangle[1], triangle[2]);
  return triangles;
}

void AddCap(const Region& region, absl::Span<const Triangle> triangles,
            double y, const Surface& surface, MeshBuilder& mesh) {
  absl::FixedArray<Vec3, 32> points(region.points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    points[i] = AtHeight(region.points[i], y);
  }
  mesh.AddFace(surface, points, triangles);
}

}  // namespace

void AddSheet(const Region& region, double y, std::string_view slot,
              MeshBuilder& mesh) {
  AddCap(region, Flipped(FacingDown(region)), y, {slot, {0, 1, 0}}, mesh);
}

void AddSides(const Region& region, double from, double to,
              std::string_view slot, MeshBuilder& mesh) {
  for (const Edge& edge : region.edges) {
    const Vec2 a = region.points[edge.from];
    const Vec2 b = region.points[edge.to];
    const Vec2 inward = Left(Normalized(b - a));
    mesh.AddQuad({slot, AtHeight(from < to ? -inward : inward, 0)},
                 AtHeight(a, from), AtHeight(a, to), AtHeight(b, to),
                 AtHeight(b, from));
  }
}

void AddPrism(const Region& region, double bottom, double top,
              const PrismSlots& slots, MeshBuilder& mesh) {
  std::vector<Triangle> triangles = FacingDown(region);
  AddCap(region, triangles, bottom, {slots.bottom, {0, -1, 0}}, mesh);
  AddCap(region, Flipped(std::move(triangles)), top, {slots.top, {0, 1, 0}},
         mesh);
  AddSides(region, bottom, top, slots.sides, mesh);
}

}  // namespace lintel
