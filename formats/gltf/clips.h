#ifndef LINTEL_FORMATS_GLTF_CLIPS_H_
#define LINTEL_FORMATS_GLTF_CLIPS_H_

#include <optional>
#include <string>
#include <vector>

#include "formats/gltf/array.h"
#include "formats/gltf/mesh_table.h"

namespace lintel::gltf {

// The animation of a door or window: its parts at even steps, from shut to wide
// open.
class Opening {
 public:
  // Returns nullopt unless the node is a door or window with a part that moves.
  static std::optional<Opening> Of(const ModelNode& node, MeshPool& meshes);

  const std::string& clip_name() const { return clip_name_; }
  const Parts& shut() const { return steps_.front(); }

  // Adds a clip of one second to `animations`. `first_node` is the glTF index
  // of the first part.
  void WriteClip(size_t first_node, MeshTable& table, Array& animations) const;

 private:
  std::string clip_name_;
  std::vector<Parts> steps_;
};

}  // namespace lintel::gltf

#endif  // LINTEL_FORMATS_GLTF_CLIPS_H_
