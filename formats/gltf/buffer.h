#ifndef LINTEL_FORMATS_GLTF_BUFFER_H_
#define LINTEL_FORMATS_GLTF_BUFFER_H_

#include <array>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/model.h"
#include "formats/json/writer.h"
#include "formats/sink.h"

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
  // Returns the index of a view of its own, which is never compressed.
  size_t AddView(std::string_view bytes);

  // Declare an extension of the file. The name must outlive this.
  void Use(std::string_view extension) { used_.insert(extension); }
  void Require(std::string_view extension) {
    Use(extension);
    required_.insert(extension);
  }

  // Writes the views and buffers, and the extensions.
  // Call it once, after the last Add.
  void Finish(JsonWriter& json);

  // These two are of the file's binary chunk. Its size is a multiple of four.
  size_t size() const;
  void AppendTo(Sink& out) const;

 private:
  size_t MeshBytes() const;
  void AppendView(View view, Sink& out) const;
  size_t StrideOf(View view) const;
  void Compress(View view, JsonWriter& json);

  const bool compress_;
  // A compressed view has indices of one size.
  bool all_wide_ = false;
  std::vector<const Mesh*> meshes_;
  std::array<size_t, 4> sizes_ = {};
  std::string compressed_;
  // They follow the meshes' data. Each has an offset within this, and a size.
  std::string others_;
  std::vector<std::pair<size_t, size_t>> other_views_;
  std::set<std::string_view> used_;
  std::set<std::string_view> required_;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_BUFFER_H_
