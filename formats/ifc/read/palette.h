#ifndef LINTEL_FORMATS_IFC_READ_PALETTE_H_
#define LINTEL_FORMATS_IFC_READ_PALETTE_H_

#include <map>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "formats/ifc/read/product.h"
#include "formats/ifc/read/relations.h"
#include "google/protobuf/repeated_ptr_field.h"

namespace lintel::ifc {

// Makes a scene's materials from a file's styles and materials, as they are
// asked for. Ids come from their names. Not thread-safe.
class Palette {
 public:
  // All three must outlive this.
  Palette(const StepFile& file, const Relations& relations,
          v1::Resources& resources)
      : file_(file),
        relations_(relations),
        materials_(*resources.mutable_materials()) {}

  // Returns the id of a paint's material, or "" for no paint.
  std::string IdOf(Paint paint);
  // Returns the id for an IfcMaterial, or "" for none. It has the material's
  // own colour, or else that of `otherwise`.
  std::string IdOf(Ref material, Paint otherwise);
  // Returns the id for the product's triangles that have no paint, or "".
  std::string IdOfUnpainted(const Product& product);

  bool IsClear(Paint paint) {
    return paint && materials_.at(IdOf(paint)).opacity() < 0.95;
  }
  // Makes a material show from behind, as one on an open surface must.
  void MakeDoubleSided(const std::string& id);

  // Returns a product's layers in its own order, or none unless there are at
  // most 16 and they add up to `thickness`.
  google::protobuf::RepeatedPtrField<v1::Layer> LayersOf(const Product& product,
                                                         Paint paint,
                                                         double thickness);

 private:
  v1::Material MaterialOf(Paint paint) const;
  std::string Add(v1::Material material);

  const StepFile& file_;
  const Relations& relations_;
  google::protobuf::Map<std::string, v1::Material>& materials_;
  std::map<std::pair<Ref, Paint>, std::string> ids_;
  // The id of each material, by its serialised form, and how many have each
  // name.
  std::map<std::string, std::string> by_content_;
  std::map<std::string, int> namesakes_;
};

// Returns the paint with the largest area of those that `wanted` accepts.
Paint MainPaint(const Faceted& surface, absl::FunctionRef<bool(Paint)> wanted);

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_PALETTE_H_
