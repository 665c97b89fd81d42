#ifndef LINTEL_FORMATS_PASCAL_PALETTE_H_
#define LINTEL_FORMATS_PASCAL_PALETTE_H_

#include <string>
#include <string_view>

#include "absl/synchronization/mutex.h"
#include "formats/pascal/fields.h"
#include "lintel/v1/scene.pb.h"

namespace lintel::pascal {

// True if the importer generates this material from a zone's "color".
bool IsOfAZone(std::string_view id, const v1::Material& material);

// True if the importer generates this material from a node's own fields, such
// as "material" or "color", and not from an entry in the file's "materials". It
// goes by the form of the id, such as "mat_" and 16 hexadecimal digits.
bool IsInline(std::string_view id, const v1::Material& material);

// Collects the materials of a Pascal Editor file into a scene's resources, and
// assigns them to the nodes' slots.
class Palette {
 public:
  // `resources` must outlive this.
  explicit Palette(v1::Resources& resources)
      : materials_(*resources.mutable_materials()) {}

  // Reads "materials" from the file's top object.
  void ReadMaterials(Fields& graph);

  // Reads a node's "slots". Those that it lacks are painted from the older
  // fields such as "material" and "materialPreset", or from "color" if it is a
  // zone. Equal inline materials are stored once. Calls may run concurrently,
  // and their order does not matter.
  void Paint(std::string_view type, Fields& fields, v1::Node& node);

 private:
  // Returns the id of the material that "topMaterial" or "topMaterialPreset"
  // gives, for the prefix "top". Returns "" if neither gives one.
  std::string FromPair(std::string_view prefix, Fields& fields);
  void PaintFromPairs(std::string_view type, Fields& fields, v1::Node& node);
  // Reads the wall's later fields, and makes a material for each of its layers.
  void PaintWall(Fields& fields, v1::Node& node);
  void PaintZone(Fields& fields, v1::Node& node);

  // Held while Paint adds a material.
  absl::Mutex mutex_;
  google::protobuf::Map<std::string, v1::Material>& materials_;
};

}  // namespace lintel::pascal

#endif  // LINTEL_FORMATS_PASCAL_PALETTE_H_
