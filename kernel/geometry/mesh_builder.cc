#include "kernel/geometry/mesh_builder.h"

#include <xxhash.h>

#include <utility>

namespace lintel {
namespace {

// Rounds to float, but never to a negative zero, which would give equal meshes
// different hashes.
float Round(double value) { return static_cast<float>(value) + 0.0F; }

std::array<float, 3> Round(const Vec3& v) {
  return {Round(v.x), Round(v.y), Round(v.z)};
}

// Seeding the hash of a long array is slow, so only its short digest is seeded.
template <typename Array>
uint64_t Hash(const Array& array, uint64_t seed) {
  const uint64_t digest =
      XXH3_64bits(array.data(), array.size() * sizeof(array[0]));
  return XXH3_64bits_withSeed(&digest, sizeof digest, seed);
}

uint64_t HashContent(const Mesh& mesh) {
  uint64_t hash = Hash(mesh.positions, 0);
  hash = Hash(mesh.normals, hash);
  hash = Hash(mesh.uvs, hash);
  hash = Hash(mesh.indices, hash);
  for (const Mesh::Section& section : mesh.sections) {
    hash = Hash(section.slot, hash + section.index_count);
  }
  return hash;
}

}  // namespace

Vec3 TextureRight(const Vec3& normal) {
  return AtHeight(Normalized(Vec2{normal.z, -normal.x}), 0);
}

void MeshBuilder::AddFace(const Surface& surface, absl::Span<const Vec3> points,
                          absl::Span<const Triangle> triangles) {
  if (!HasRoomFor(points.size(), triangles.size())) return;
  const uint32_t first = vertices_.size();
  const Vec3 right = TextureRight(surface.normal);
  const Vec3 down = Cross(right, surface.normal);
  const std::array<float, 3> normal = Round(surface.normal);
  for (const Vec3& point : points) {
    vertices_.push_back({Round(point),
                         normal,
                         {Round(Dot(point, right) + surface.texture_shift),
                          Round(Dot(point, down))}});
  }
  const uint32_t slot = PlaceOf(surface.slot);
  const auto coincide = [own = vertices_.data() + first](uint32_t a,
                                                         uint32_t b) {
    return own[a].position == own[b].position;
  };
  for (const auto [a, b, c] : triangles) {
    if (coincide(a, b) || coincide(b, c) || coincide(c, a)) continue;
    facets_.push_back({{first + a, first + b, first + c}, slot});
    ++slots_[slot].second;
  }
}

void MeshBuilder::AddSmoothFace(const Surface& surface,
                                absl::Span<const Vec3> points,
                                absl::Span<const Triangle> triangles) {
  std::vector<Vec3> normals(points.size());
  for (const Triangle& t : triangles) {
    const Vec3 facing =
        Cross(points[t[1]] - points[t[0]], points[t[2]] - points[t[0]]);
    for (const uint32_t corner : t) normals[corner] = normals[corner] + facing;
  }
  for (Vec3& normal : normals) normal = Normalized(normal);
  AddShadedFace(surface, points, triangles, normals);
}

void MeshBuilder::AddShadedFace(const Surface& surface,
                                absl::Span<const Vec3> points,
                                absl::Span<const Triangle> triangles,
                                absl::Span<const Vec3> normals,
                                absl::Span<const Vec2> uvs) {
  const size_t first = vertices_.size();
  AddFace(surface, points, triangles);
  if (vertices_.size() == first) return;
  for (size_t i = 0; i < normals.size(); ++i) {
    vertices_[first + i].normal = Round(normals[i]);
  }
  for (size_t i = 0; i < uvs.size(); ++i) {
    vertices_[first + i].uv = {Round(uvs[i].x), Round(uvs[i].y)};
  }
}

void MeshBuilder::AddTriangles(std::string_view slot,
                               absl::Span<const Vec3> points,
                               absl::Span<const Triangle> triangles,
                               absl::Span<const Vec3> normals,
                               absl::Span<const Vec2> uvs) {
  if (!normals.empty()) {
    return AddShadedFace({slot, {0, 1, 0}}, points, triangles, normals, uvs);
  }
  for (const auto [a, b, c] : triangles) {
    absl::InlinedVector<Vec2, 3> own;
    if (!uvs.empty()) own = {uvs[a], uvs[b], uvs[c]};
    AddShadedFace(
        {slot, Normalized(Cross(points[b] - points[a], points[c] - points[a]))},
        {points[a], points[b], points[c]}, {{0, 1, 2}}, {}, own);
  }
}

void MeshBuilder::AddQuad(const Surface& surface, const Vec3& a, const Vec3& b,
                          const Vec3& c, const Vec3& d) {
  AddFace(surface, {a, b, c, d}, {{0, 1, 2}, {0, 2, 3}});
}

uint32_t MeshBuilder::PlaceOf(std::string_view slot) {
  uint32_t place = 0;
  while (place < slots_.size() && slots_[place].first != slot) ++place;
  if (place == slots_.size()) slots_.emplace_back(slot, 0);
  return place;
}

Mesh MeshBuilder::Build() && {
  memory_.Release();
  Mesh mesh;
  mesh.positions.resize(vertices_.size());
  mesh.normals.resize(vertices_.size());
  mesh.uvs.resize(vertices_.size());
  for (size_t i = 0; const Vertex& vertex : vertices_) {
    mesh.positions[i] = vertex.position;
    mesh.normals[i] = vertex.normal;
    mesh.uvs[i++] = vertex.uv;
  }
  // Where each slot's next index goes.
  absl::InlinedVector<uint32_t, 4> next;
  mesh.sections.reserve(slots_.size());
  for (uint32_t first = 0; const auto& [name, count] : slots_) {
    if (count > 0) {
      mesh.sections.push_back({std::string(name), first, 3 * count});
    }
    next.push_back(std::exchange(first, first + 3 * count));
  }
  mesh.indices.resize(3 * facets_.size());
  for (const auto& [corners, slot] : facets_) {
    for (const uint32_t corner : corners) mesh.indices[next[slot]++] = corner;
  }
  mesh.id = HashContent(mesh);
  return mesh;
}

}  // namespace lintel
