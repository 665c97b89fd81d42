#include "kernel/geometry/mesh_builder.h"

#include <xxhash.h>

#include <utility>

namespace lintel {
namespace {

// Enough for a mitred wall with a door.
constexpr size_t kUsualVertexCount = 96;

// Never a negative zero, which would give equal meshes different hashes.
float Round(double value) { return static_cast<float>(value) + 0.0F; }

std::array<float, 3> Round(const Vec3& v) {
  return {Round(v.x), Round(v.y), Round(v.z)};
}

template <typename Array>
uint64_t Hash(const Array& array, uint64_t seed) {
  return XXH3_64bits_withSeed(array.data(), array.size() * sizeof(array[0]),
                              seed);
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

MeshBuilder::MeshBuilder() {
  mesh_.positions.reserve(kUsualVertexCount);
  mesh_.normals.reserve(kUsualVertexCount);
  mesh_.uvs.reserve(kUsualVertexCount);
}

void MeshBuilder::AddFace(const Surface& surface, absl::Span<const Vec3> points,
                          absl::Span<const Triangle> triangles) {
  const uint32_t first = mesh_.positions.size();
  const Vec3 right = TextureRight(surface.normal);
  const Vec3 down = Cross(right, surface.normal);
  const std::array<float, 3> normal = Round(surface.normal);
  for (const Vec3& point : points) {
    mesh_.positions.push_back(Round(point));
    mesh_.normals.push_back(normal);
    mesh_.uvs.push_back({Round(Dot(point, right) + surface.texture_shift),
                         Round(Dot(point, down))});
  }
  std::vector<uint32_t>& indices = IndicesOf(surface.slot);
  const auto* rounded = mesh_.positions.data() + first;
  for (const auto [a, b, c] : triangles) {
    if (rounded[a] == rounded[b] || rounded[b] == rounded[c] ||
        rounded[c] == rounded[a]) {
      continue;
    }
    for (const uint32_t corner : {a, b, c}) indices.push_back(first + corner);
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
  const size_t first = mesh_.normals.size();
  AddFace(surface, points, triangles);
  for (size_t i = 0; i < normals.size(); ++i) {
    mesh_.normals[first + i] = Round(Normalized(normals[i]));
  }
}

void MeshBuilder::AddQuad(const Surface& surface, const Vec3& a, const Vec3& b,
                          const Vec3& c, const Vec3& d) {
  AddFace(surface, {a, b, c, d}, {{0, 1, 2}, {0, 2, 3}});
}

std::vector<uint32_t>& MeshBuilder::IndicesOf(std::string_view slot) {
  for (Slot& known : slots_) {
    if (known.name == slot) return known.indices;
  }
  slots_.push_back({slot});
  slots_.back().indices.reserve(kUsualVertexCount);
  return slots_.back().indices;
}

Mesh MeshBuilder::Build() && {
  size_t index_count = 0;
  for (const Slot& slot : slots_) index_count += slot.indices.size();
  mesh_.indices.reserve(index_count);
  mesh_.sections.reserve(slots_.size());
  for (const auto& [name, indices] : slots_) {
    if (indices.empty()) continue;
    mesh_.sections.push_back({std::string(name),
                              static_cast<uint32_t>(mesh_.indices.size()),
                              static_cast<uint32_t>(indices.size())});
    mesh_.indices.insert(mesh_.indices.end(), indices.begin(), indices.end());
  }
  mesh_.positions.shrink_to_fit();
  mesh_.normals.shrink_to_fit();
  mesh_.uvs.shrink_to_fit();
  mesh_.id = HashContent(mesh_);
  return std::move(mesh_);
}

}  // namespace lintel
