#ifndef LINTEL_FORMATS_GLTF_CLIPS_H_
#define LINTEL_FORMATS_GLTF_CLIPS_H_

#include <optional>
#include <string>
#include <vector>

#include "formats/gltf/array.h"
#include "formats/gltf/mesh_table.h"

namespace lintel::gltf {

// The parts of a door or window at even steps, from shut to wide open.
class Opening {
 public:
  // Nothing for any other node, or one that has nothing that moves.
  static std::optional<Opening> Of(const ModelNode& node, MeshPool& meshes);

  const std::string& clip_name() const { return clip_name_; }
  const Parts& shut() const { return steps_.front(); }

  // A clip of one second. `first_node` is the glTF index of the first part.
  void WriteClip(size_t first_node, MeshTable& table, Array& animations) const;

 private:
  std::string clip_name_;
  std::vector<Parts> steps_;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_CLIPS_H_
