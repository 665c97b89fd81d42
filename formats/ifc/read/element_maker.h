#ifndef LINTEL_FORMATS_IFC_READ_ELEMENT_MAKER_H_
#define LINTEL_FORMATS_IFC_READ_ELEMENT_MAKER_H_

#include <map>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/read/palette.h"
#include "formats/ifc/read/product.h"

namespace lintel::ifc {

// Makes `element` nodes from the shapes of products. A mapped shape that
// several use becomes a `shared_shape` node.
class ElementMaker {
 public:
  // Both must outlive this.
  ElementMaker(const Contents& contents, Palette& palette)
      : contents_(contents), palette_(palette) {}

  // Notes the maps that a product uses. Call it for all products before Make.
  void CountUses(const Product& product);

  // Gives `node` the product's shape, and the rigid transform `placement`.
  void Make(const Product& product, const Matrix& placement, v1::Node& node);

  // Adds the shared shapes to the scene, under a hidden group.
  void AddSharedShapes(v1::Scene& scene) &&;

 private:
  v1::Shell ShellOf(const Faceted& solid);
  const std::string& IdOfShared(Ref map);

  const Contents& contents_;
  Palette& palette_;
  absl::flat_hash_map<Ref, int> uses_;
  absl::flat_hash_map<Ref, std::string> shared_ids_;
  std::map<std::string, v1::SharedShape> shared_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_READ_ELEMENT_MAKER_H_
