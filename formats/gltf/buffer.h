#ifndef LINTEL_FORMATS_GLTF_BUFFER_H_
#define LINTEL_FORMATS_GLTF_BUFFER_H_

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "formats/json/writer.h"
#include "formats/model.h"

namespace lintel::gltf {

// The binary data of a glTF file: one view for each array of all its meshes.
class Buffer {
 public:
  enum View { kPositions, kNormals, kUvs, kIndices };

  // For some of the meshes of `model`, which must outlive this.
  Buffer(const Model& model, bool compress);

  // In bytes.
  size_t IndexSize(const Mesh& mesh) const;
  // Where the next mesh's data will begin.
  size_t SizeOf(View view) const { return sizes_[view]; }

  void Add(const Mesh& mesh);

  // Writes the views and buffers, and the extension that they need, if any.
  // Call it once, after the last Add.
  void Finish(JsonWriter& json);

  // These two are of the file's binary chunk. Its size is a multiple of four.
  size_t size() const;
  void AppendTo(std::string& out) const;

 private:
  void AppendView(View view, std::string& out) const;
  size_t StrideOf(View view) const;
  void Compress(View view, JsonWriter& json);

  const bool compress_;
  // A compressed view has indices of one size.
  bool all_wide_ = false;
  std::vector<const Mesh*> meshes_;
  std::array<size_t, 4> sizes_ = {};
  std::string compressed_;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_BUFFER_H_
