#ifndef LINTEL_FORMATS_GLTF_MESH_TABLE_H_
#define LINTEL_FORMATS_GLTF_MESH_TABLE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "formats/gltf/buffer.h"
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
  size_t bytes() const { return items_.text().size(); }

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
  MeshTable(const Model& model, bool compress)
      : model_(model), buffer_(model, compress) {}

  // The index of the glTF mesh that is `mesh` as `node` paints it.
  size_t IndexOf(const Mesh& mesh, const ModelNode& node);

  // About what WriteTo will write.
  size_t json_bytes() const {
    return meshes_.bytes() + materials_.bytes() + accessors_.bytes();
  }
  // Call it once, after the last IndexOf.
  void WriteTo(JsonWriter& json);
  const Buffer& buffer() const { return buffer_; }

 private:
  size_t FirstAccessorOf(const Mesh& mesh);
  JsonWriter& AddAccessor(Buffer::View view, size_t offset, size_t count,
                          int component_type, std::string_view type);
  size_t MaterialIndexOf(const ModelNode& node, std::string_view slot);
  size_t MaterialIndexOf(const v1::Material& material);

  const Model& model_;
  Array meshes_;
  Array materials_;
  Array accessors_;
  Buffer buffer_;
  // By kind and slot, for nodes that choose no material.
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, size_t>
      defaults_;
  absl::flat_hash_map<uint64_t, size_t> first_accessors_;
  absl::flat_hash_map<const v1::Material*, size_t> material_indices_;
  absl::flat_hash_map<std::pair<uint64_t, absl::InlinedVector<size_t, 4>>,
                      size_t>
      mesh_indices_;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_MESH_TABLE_H_
