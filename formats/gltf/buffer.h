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

// The binary data of a glTF file. Four buffer views hold the positions,
// normals, texture coordinates and indices of all its meshes.
class Buffer {
 public:
  enum View { kPositions, kNormals, kUvs, kIndices };

  // Every mesh that is added must belong to `model`, which must outlive this.
  Buffer(const Model& model, bool compress);

  // True if the file may require extensions for the sake of its size.
  bool compresses() const { return compress_; }

  // Returns the size of each of the mesh's indices in the file: 2 or 4 bytes.
  size_t IndexSize(const Mesh& mesh) const;
  // Returns the bytes in `view` so far, which is the next mesh's offset.
  size_t SizeOf(View view) const { return sizes_[view]; }

  void Add(const Mesh& mesh);
  // Adds `bytes` as a new view, which is never compressed, and returns its
  // index.
  size_t AddView(std::string_view bytes);

  // Declare a glTF extension as used, or as required. The name must outlive
  // this.
  void Use(std::string_view extension) { used_.insert(extension); }
  void Require(std::string_view extension) {
    Use(extension);
    required_.insert(extension);
  }

  // Writes the views and buffers, and the extensions.
  // Call it once, after the last Add.
  void Finish(JsonWriter& json);

  // Return the size of the file's binary chunk, which is a multiple of four,
  // and append the chunk to `out`. Call them after Finish.
  size_t size() const;
  void AppendTo(Sink& out) const;

 private:
  size_t MeshBytes() const;
  void AppendView(View view, Sink& out) const;
  size_t StrideOf(View view) const;
  void Compress(View view, JsonWriter& json);

  const bool compress_;
  // True if all meshes use 32-bit indices because one needs them: a compressed
  // view has indices of one size.
  bool all_wide_ = false;
  std::vector<const Mesh*> meshes_;
  std::array<size_t, 4> sizes_ = {};
  std::string compressed_;
  // The data of the views from AddView, which follows the meshes' data, and the
  // offset and size of each view within it.
  std::string others_;
  std::vector<std::pair<size_t, size_t>> other_views_;
  std::set<std::string_view> used_;
  std::set<std::string_view> required_;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_BUFFER_H_
