#include "kernel/geometry/creases.h"

#include <cstdint>
#include <vector>

namespace lintel {
namespace {

// The cosines of 25 degrees and of one degree.
constexpr double kCurved = 0.906;
constexpr double kFlat = 0.99985;
// A triangle of over this many square metres is no facet of a curve.
constexpr double kLargeArea = 0.25;

constexpr uint32_t kNoVertex = UINT32_MAX;

// The vertices of a surface. A point has one for each way that it faces.
class Vertices {
 public:
  explicit Vertices(absl::Span<const Vec3> points)
      : points_(points), latest_(points.size(), kNoVertex) {}

  // Returns the vertex at `point` for a triangle with this area vector.
  uint32_t For(uint32_t point, const Vec3& area) {
    const Vec3 facing = Normalized(area);
    const bool large = Length(area) > kLargeArea;
    for (uint32_t i = latest_[point]; i != kNoVertex; i = list_[i].earlier) {
      Vertex& vertex = list_[i];
      if (Dot(vertex.facing, facing) >
          (large || vertex.large ? kFlat : kCurved)) {
        vertex.area = vertex.area + area;
        return i;
      }
    }
    list_.push_back({facing, area, point, latest_[point], large});
    return latest_[point] = list_.size() - 1;
  }

  void AddTo(std::string_view slot, absl::Span<const Triangle> triangles,
             MeshBuilder& mesh) const {
    std::vector<Vec3> positions(list_.size());
    std::vector<Vec3> normals(list_.size());
    std::vector<Vec2> uvs(list_.size());
    for (size_t i = 0; i < list_.size(); ++i) {
      positions[i] = points_[list_[i].point];
      normals[i] = Normalized(list_[i].area);
      const Vec3 right = TextureRight(normals[i]);
      uvs[i] = {Dot(positions[i], right),
                Dot(positions[i], Cross(right, normals[i]))};
    }
    mesh.AddShadedFace({slot, {0, 1, 0}}, positions, triangles, normals, uvs);
  }

 private:
  struct Vertex {
    // The normal of the vertex's first triangle, and the sum of all its areas.
    Vec3 facing;
    Vec3 area;
    uint32_t point;
    // The previous vertex at the same point, or kNoVertex.
    uint32_t earlier;
    bool large;
  };

  const absl::Span<const Vec3> points_;
  std::vector<uint32_t> latest_;
  std::vector<Vertex> list_;
};

}  // namespace

void AddCreased(std::string_view slot, absl::Span<const Vec3> points,
                absl::Span<const Triangle> triangles, MeshBuilder& mesh) {
  Vertices vertices(points);
  std::vector<Triangle> shaded;
  shaded.reserve(triangles.size());
  for (const auto [a, b, c] : triangles) {
    const Vec3 area = Cross(points[b] - points[a], points[c] - points[a]) * 0.5;
    shaded.push_back(
        {vertices.For(a, area), vertices.For(b, area), vertices.For(c, area)});
  }
  vertices.AddTo(slot, shaded, mesh);
}

}  // namespace lintel
