#ifndef LINTEL_FORMATS_GLTF_MESH_TABLE_H_
#define LINTEL_FORMATS_GLTF_MESH_TABLE_H_

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "analysis/model.h"
#include "formats/gltf/buffer.h"
#include "formats/gltf/material_table.h"
#include "formats/json/writer.h"

namespace lintel::gltf {

// The meshes, materials, accessors and buffer of a glTF file. A mesh that is
// used with two sets of materials is two glTF meshes that share their
// accessors.
class MeshTable {
 public:
  // `model` and `warnings` must outlive this.
  MeshTable(const Model& model, bool compress, Diagnostics& warnings)
      : buffer_(model, compress), materials_(model, buffer_, warnings) {}

  // Returns the index of the glTF mesh for `mesh` with the materials of `node`,
  // adding it if new.
  size_t IndexOf(const Mesh& mesh, const ModelNode& node);

  // Returns the index of an accessor of `count` elements of a glTF `type`, such
  // as "VEC3". "SCALAR" values, such as keyframe times, must ascend, because
  // the first and last are written as the accessor's min and max. Equal
  // `values` give the earlier accessor, whatever `count` and `type` are.
  size_t AddFloats(const std::vector<float>& values, size_t count,
                   std::string_view type);

  // Returns roughly how many bytes WriteTo will write.
  size_t json_bytes() const { return meshes_.bytes() + accessors_.bytes(); }
  // Writes the tables to `json`. Call it once, after the last IndexOf or
  // AddFloats.
  void WriteTo(JsonWriter& json);
  const Buffer& buffer() const { return buffer_; }

 private:
  size_t FirstAccessorOf(const Mesh& mesh);
  JsonWriter& AddAccessor(Buffer::View view, size_t offset, size_t count,
                          int component_type, std::string_view type);

  Array meshes_;
  Array accessors_;
  Buffer buffer_;
  MaterialTable materials_;
  absl::flat_hash_map<uint64_t, size_t> first_accessors_;
  absl::flat_hash_map<std::vector<float>, size_t> float_accessors_;
  absl::flat_hash_map<std::pair<uint64_t, absl::InlinedVector<size_t, 4>>,
                      size_t>
      mesh_indices_;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_MESH_TABLE_H_
