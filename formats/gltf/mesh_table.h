#ifndef LINTEL_FORMATS_GLTF_MESH_TABLE_H_
#define LINTEL_FORMATS_GLTF_MESH_TABLE_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "formats/json/writer.h"
#include "formats/model.h"

namespace lintel::gltf {

// One of a glTF file's top-level arrays.
class Array {
 public:
  // Opens an object, which the caller closes. Its index was `size()`.
  JsonWriter& Add() {
    ++size_;
    return items_.Open('{');
  }
  size_t size() const { return size_; }

  // glTF forbids an empty array, so that is left out.
  void WriteTo(std::string_view key, JsonWriter& json) const {
    if (size_ > 0) json.Key(key).Open('[').Raw(items_.text()).Close(']');
  }

 private:
  JsonWriter items_;
  size_t size_ = 0;
};

// The meshes, materials, accessors and buffer of a glTF file. A mesh that is
// painted in two ways is two glTF meshes that share their accessors.
class MeshTable {
 public:
  // `model` must outlive this.
  explicit MeshTable(const Model& model) : model_(model) {}

  // The index of the glTF mesh that is `mesh` as `node` paints it.
  size_t IndexOf(const Mesh& mesh, const ModelNode& node);

  void WriteTo(JsonWriter& json) const;

  // A multiple of four.
  size_t buffer_size() const;
  void AppendBuffer(std::string& out) const;

 private:
  enum View { kPositions, kNormals, kUvs, kIndices, kViewCount };

  size_t FirstAccessorOf(const Mesh& mesh);
  JsonWriter& AddAccessor(View view, size_t offset, size_t count,
                          int component_type, std::string_view type);
  size_t MaterialIndexOf(const v1::Material& material);

  const Model& model_;
  Array meshes_;
  Array materials_;
  Array accessors_;
  std::array<size_t, kViewCount> view_sizes_ = {};
  // In the order of the buffer.
  std::vector<const Mesh*> stored_;
  absl::flat_hash_map<uint64_t, size_t> first_accessors_;
  absl::flat_hash_map<const v1::Material*, size_t> material_indices_;
  absl::flat_hash_map<std::pair<uint64_t, std::vector<size_t>>, size_t>
      mesh_indices_;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_MESH_TABLE_H_
