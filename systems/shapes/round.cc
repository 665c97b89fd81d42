#include "systems/shapes/round.h"

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "absl/types/span.h"

namespace lintel {
namespace {

using std::numbers::pi;

constexpr uint32_t kFewestSmoothSides = 8;

// A point of an outline that is turned about Y, by radius and height.
struct Station {
  Vec2 point;
  Vec2 normal;
  // The distance down the outline.
  double along;
};

// Adds the surface made by turning `outline`, which runs from the top down,
// about Y. The two columns of vertices at the seam are equal bit for bit.
void AddTurned(absl::Span<const Station> outline, double girth, uint32_t sides,
               std::string_view slot, MeshBuilder& mesh) {
  std::vector<Vec3> points;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<Triangle> triangles;
  for (const auto& [point, normal, along] : outline) {
    for (uint32_t side = 0; side <= sides; ++side) {
      const double angle = 2 * pi * (side % sides) / sides;
      const Vec2 out = {std::cos(angle), -std::sin(angle)};
      const uint32_t here = points.size();
      points.push_back(AtHeight(out * point.x, point.y));
      normals.push_back(AtHeight(out * normal.x, normal.y));
      uvs.push_back({girth * side / sides, along});
      if (side == 0 || here <= sides) continue;
      const uint32_t above = here - sides - 1;
      triangles.push_back({above - 1, here - 1, here});
      triangles.push_back({above - 1, here, above});
    }
  }
  if (sides >= kFewestSmoothSides) {
    return mesh.AddShadedFace({slot, {0, 1, 0}}, points, triangles, normals,
                              uvs);
  }
  for (const auto [a, b, c] : triangles) {
    if (points[a] == points[c] || points[b] == points[c]) continue;
    mesh.AddFace(
        {slot, Normalized(Cross(points[b] - points[a], points[c] - points[a]))},
        {points[a], points[b], points[c]}, {{0, 1, 2}});
  }
}

void AddCap(double radius, double y, uint32_t sides, std::string_view slot,
            MeshBuilder& mesh) {
  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
  for (uint32_t side = 0; side < sides; ++side) {
    const double angle = 2 * pi * side / sides;
    points.push_back(
        AtHeight(Vec2{std::cos(angle), -std::sin(angle)} * radius, y));
    if (side < 2) continue;
    triangles.push_back(y > 0 ? Triangle{0, side - 1, side}
                              : Triangle{0, side, side - 1});
  }
  mesh.AddFace({slot, {0, y > 0 ? 1.0 : -1.0, 0}}, points, triangles);
}

}  // namespace

void AddSphere(double radius, int sides, std::string_view slot,
               MeshBuilder& mesh) {
  const int bands = sides / 2;
  std::vector<Station> outline;
  for (int i = 0; i <= bands; ++i) {
    const double angle = pi * i / bands;
    const Vec2 normal = {i == bands ? 0 : std::sin(angle), std::cos(angle)};
    outline.push_back({normal * radius, normal, angle * radius});
  }
  AddTurned(outline, 2 * pi * radius, sides, slot, mesh);
}

void AddCylinder(double radius, double height, int sides, std::string_view slot,
                 MeshBuilder& mesh) {
  AddTurned({{{radius, height / 2}, {1, 0}, 0},
             {{radius, -height / 2}, {1, 0}, height}},
            2 * pi * radius, sides, slot, mesh);
  AddCap(radius, height / 2, sides, slot, mesh);
  AddCap(radius, -height / 2, sides, slot, mesh);
}

}  // namespace lintel
