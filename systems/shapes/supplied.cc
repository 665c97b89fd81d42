#include "systems/shapes/supplied.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "systems/common/surface.h"

namespace lintel {
namespace {

std::vector<Vec3> Triples(absl::Span<const double> numbers) {
  std::vector<Vec3> triples;
  for (size_t i = 0; i < numbers.size(); i += 3) {
    triples.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  }
  return triples;
}

Vec3 AreaOf(const std::vector<Vec3>& points, const Triangle& t) {
  return Cross(points[t[1]] - points[t[0]], points[t[2]] - points[t[0]]);
}

std::vector<Triangle> TrianglesOf(const v1::TriangleMesh& supplied,
                                  const std::vector<Vec3>& points) {
  const auto& indices = supplied.indices();
  const uint32_t count = indices.empty() ? points.size() : indices.size();
  const auto corner = [&](uint32_t i) {
    return indices.empty() ? i : indices[i];
  };
  std::vector<Triangle> triangles;
  for (uint32_t i = 0; i < count; i += 3) {
    const Triangle triangle = {corner(i), corner(i + 1), corner(i + 2)};
    if (Length(AreaOf(points, triangle)) > 0) triangles.push_back(triangle);
  }
  return triangles;
}

}  // namespace

std::optional<Fault> CheckSupplied(const v1::TriangleMesh& supplied) {
  const int vertices = supplied.positions_size() / 3;
  if (supplied.positions_size() % (supplied.indices().empty() ? 9 : 3) != 0) {
    return Fault{"positions",
                 "must have three numbers for each vertex; and, with no "
                 "indices, three vertices for each triangle"};
  }
  if (supplied.indices_size() % 3 != 0) {
    return Fault{"indices", "must have three for each triangle"};
  }
  for (int i = 0; i < supplied.indices_size(); ++i) {
    if (std::cmp_less(supplied.indices(i), vertices)) continue;
    return Fault{absl::StrCat("indices[", i, "]"),
                 absl::StrCat("is ", supplied.indices(i),
                              ", but there are only ", vertices, " vertices")};
  }
  if (!supplied.normals().empty() && supplied.normals_size() != 3 * vertices) {
    return Fault{"normals",
                 "must be empty, or have three numbers for each vertex"};
  }
  if (!supplied.uvs().empty() && supplied.uvs_size() != 2 * vertices) {
    return Fault{"uvs", "must be empty, or have two numbers for each vertex"};
  }
  return std::nullopt;
}

Vec3 AddSupplied(const v1::TriangleMesh& supplied, std::string_view slot,
                 MeshBuilder& mesh) {
  std::vector<Vec3> points = Triples(supplied.positions());
  Box plan;
  for (const Vec3& point : points) plan.Add(InPlan(point));
  const Vec3 origin = AtHeight(NearbyOrigin(plan), 0);
  for (Vec3& point : points) point = point - origin;
  const std::vector<Triangle> triangles = TrianglesOf(supplied, points);
  std::vector<Vec2> uvs;
  for (int i = 0; i < supplied.uvs_size(); i += 2) {
    uvs.push_back({supplied.uvs(i), supplied.uvs(i + 1)});
  }
  std::vector<Vec3> normals = Triples(supplied.normals());
  for (Vec3& normal : normals) normal = Normalized(normal);
  mesh.AddTriangles(slot, points, triangles, normals, uvs);
  return origin;
}

}  // namespace lintel
