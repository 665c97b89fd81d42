#include "wire/mesh_codec.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "wire/bytes.h"

namespace lintel {
namespace {

// The bits of a vertex's position, normal and texture coordinates.
using Vertex = std::array<uint32_t, 8>;

constexpr size_t kMostValues = 1 << 16;
// The codec never compresses better than this, so a claim of more vertices is
// refused and a few bytes cannot demand gigabytes.
constexpr size_t kMostVerticesAByte = 256;

template <typename T>
std::vector<T> ValuesOf(const std::string& bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  return values;
}

unsigned char* Raw(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

// Each array of the mesh, with its first number in a vertex and how many it
// has.
struct Attribute {
  std::string* bytes;
  size_t first;
  size_t count;
};
std::array<Attribute, 3> AttributesOf(v1::Mesh& mesh) {
  return {{{mesh.mutable_positions(), 0, 3},
           {mesh.mutable_normals(), 3, 3},
           {mesh.mutable_uvs(), 6, 2}}};
}

// Replaces each number by its place in the list that this returns. Going column
// by column keeps each column's places close together. Returns nothing, and
// changes nothing, if too few numbers repeat.
std::vector<uint32_t> Tabulate(std::vector<Vertex>& vertices) {
  std::vector<Vertex> tabulated(vertices.size());
  std::vector<uint32_t> values;
  absl::flat_hash_map<uint32_t, uint32_t> places(
      std::min(vertices.size(), kMostValues));
  for (size_t column = 0; column < Vertex().size(); ++column) {
    for (size_t i = 0; i < vertices.size(); ++i) {
      const auto [entry, added] =
          places.try_emplace(vertices[i][column], values.size());
      if (added) values.push_back(entry->first);
      tabulated[i][column] = entry->second;
    }
    if (values.size() > std::min(kMostValues, 3 * vertices.size())) return {};
  }
  vertices.swap(tabulated);
  return values;
}

// Calls `visit` with a number of the type in which vertices are stored.
template <typename Visit>
auto WithNumberType(size_t value_count, Visit visit) {
  if (value_count == 0) return visit(uint32_t{});
  return value_count <= 256 ? visit(uint8_t{}) : visit(uint16_t{});
}

template <typename Number>
std::string EncodeVertices(const std::vector<Vertex>& vertices) {
  std::vector<std::array<Number, 8>> rows(vertices.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    std::ranges::copy(vertices[i], rows[i].begin());
  }
  std::string bytes(
      meshopt_encodeVertexBufferBound(rows.size(), sizeof rows[0]), 0);
  bytes.resize(meshopt_encodeVertexBufferLevel(
      Raw(bytes), bytes.size(), rows.data(), rows.size(), sizeof rows[0],
      /*level=*/2, /*version=*/1));
  return bytes;
}

template <typename Number>
bool DecodeVertices(std::string& bytes, const std::vector<uint32_t>& values,
                    std::vector<Vertex>& vertices) {
  std::vector<std::array<Number, 8>> rows(vertices.size());
  if (meshopt_decodeVertexBuffer(rows.data(), rows.size(), sizeof rows[0],
                                 Raw(bytes), bytes.size()) != 0) {
    return false;
  }
  for (size_t i = 0; i < rows.size(); ++i) {
    for (size_t column = 0; column < rows[i].size(); ++column) {
      const uint32_t number = rows[i][column];
      if (!values.empty() && number >= values.size()) return false;
      vertices[i][column] = values.empty() ? number : values[number];
    }
  }
  return true;
}

}  // namespace

void PackMesh(v1::Mesh& mesh) {
  std::vector<Vertex> vertices(mesh.positions().size() / (3 * sizeof(float)));
  for (const auto& [bytes, first, count] : AttributesOf(mesh)) {
    for (size_t i = 0; i < vertices.size(); ++i) {
      std::memcpy(&vertices[i][first], &(*bytes)[i * count * sizeof(float)],
                  count * sizeof(float));
    }
    std::string().swap(*bytes);
  }
  v1::Mesh::Packed& packed = *mesh.mutable_packed();
  const std::vector<uint32_t> values = Tabulate(vertices);
  packed.set_vertex_count(vertices.size());
  packed.set_values(BytesOf(values));
  packed.set_vertices(
      WithNumberType(values.size(), [&]<typename Number>(Number) {
        return EncodeVertices<Number>(vertices);
      }));

  const auto indices =
      ValuesOf<uint32_t>(std::exchange(*mesh.mutable_indices(), {}));
  packed.set_index_count(indices.size());
  std::string& bytes = *packed.mutable_indices();
  bytes.resize(
      meshopt_encodeIndexSequenceBound(indices.size(), vertices.size()));
  bytes.resize(meshopt_encodeIndexSequence(Raw(bytes), bytes.size(),
                                           indices.data(), indices.size()));
}

bool UnpackMesh(v1::Mesh& mesh) {
  if (!mesh.has_packed()) return true;
  const std::unique_ptr<v1::Mesh::Packed> packed(mesh.release_packed());
  if (packed->vertex_count() > kMostVerticesAByte * packed->vertices().size() ||
      packed->index_count() > packed->indices().size()) {
    return false;
  }
  const auto values = ValuesOf<uint32_t>(packed->values());
  std::vector<Vertex> vertices(packed->vertex_count());
  std::vector<uint32_t> indices(packed->index_count());
  const auto decode = [&]<typename Number>(Number) {
    return DecodeVertices<Number>(*packed->mutable_vertices(), values,
                                  vertices);
  };
  if (!WithNumberType(values.size(), decode) ||
      meshopt_decodeIndexSequence(
          indices.data(), indices.size(), sizeof indices[0],
          Raw(*packed->mutable_indices()), packed->indices().size()) != 0) {
    return false;
  }
  for (const auto& [bytes, first, count] : AttributesOf(mesh)) {
    bytes->resize(vertices.size() * count * sizeof(float));
    for (size_t i = 0; i < vertices.size(); ++i) {
      std::memcpy(&(*bytes)[i * count * sizeof(float)], &vertices[i][first],
                  count * sizeof(float));
    }
  }
  mesh.set_indices(BytesOf(indices));
  return true;
}

}  // namespace lintel
