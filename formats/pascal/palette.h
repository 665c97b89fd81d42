#ifndef LINTEL_FORMATS_PASCAL_PALETTE_H_
#define LINTEL_FORMATS_PASCAL_PALETTE_H_

#include <string>
#include <string_view>

#include "absl/synchronization/mutex.h"
#include "formats/pascal/fields.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// Whether the reader makes this material of a zone's colour.
bool IsOfAZone(std::string_view id, const v1::Material& material);

// True if the reader makes this material of a node's own fields, and not of an
// entry in the graph's `materials`.
bool IsInline(std::string_view id, const v1::Material& material);

// Collects a file's materials, and fills nodes' slots from them.
class Palette {
 public:
  // `resources` must outlive this.
  explicit Palette(v1::Resources& resources)
      : materials_(*resources.mutable_materials()) {}

  // Reads the graph's `materials`.
  void ReadMaterials(Fields& graph);

  // Reads a node's `slots`; failing those, its older inline materials and
  // presets, or a zone's colour. Equal inline materials become one. Calls
  // may run concurrently, and their order does not matter.
  void Paint(std::string_view type, Fields& fields, v1::Node& node);

 private:
  // The material of a pair such as `topMaterial` and `topMaterialPreset`. Empty
  // if there is none.
  std::string FromPair(std::string_view prefix, Fields& fields);
  void PaintZone(Fields& fields, v1::Node& node);

  // Held while Paint adds a material.
  absl::Mutex mutex_;
  google::protobuf::Map<std::string, v1::Material>& materials_;
};

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_PALETTE_H_
