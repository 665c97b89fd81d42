#ifndef LINTEL_FORMATS_GLTF_MATERIAL_TABLE_H_
#define LINTEL_FORMATS_GLTF_MATERIAL_TABLE_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "analysis/model.h"
#include "formats/gltf/array.h"
#include "formats/gltf/buffer.h"

namespace lintel::gltf {

// The materials, textures and images of a glTF file.
class MaterialTable {
 public:
  // The arguments must outlive this.
  MaterialTable(const Model& model, Buffer& buffer, Diagnostics& warnings)
      : model_(model), buffer_(buffer), warnings_(warnings) {}

  // Returns the index of the glTF material for a node's slot, adding it if new.
  size_t IndexOf(const ModelNode& node, std::string_view slot);
  void WriteTo(JsonWriter& json) const;

 private:
  size_t IndexOf(const v1::Material& material);
  // Returns nullopt if the texture's image cannot be found.
  std::optional<size_t> IndexOf(const v1::Texture& texture);
  size_t AddTexture(const std::shared_ptr<const Image>& image);
  void WriteTexture(std::string_view key, const v1::Texture& texture,
                    JsonWriter& json);

  const Model& model_;
  Buffer& buffer_;
  Diagnostics& warnings_;
  Array materials_;
  Array textures_;
  Array images_;
  // The material indices by kind and slot, for nodes that choose no material.
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, size_t>
      defaults_;
  absl::flat_hash_map<const v1::Material*, size_t> material_indices_;
  absl::flat_hash_map<std::string, std::optional<size_t>> by_uri_;
  absl::flat_hash_map<std::shared_ptr<const Image>, size_t> by_image_;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_MATERIAL_TABLE_H_
