#ifndef LINTEL_FORMATS_IFC_WRITE_STYLES_H_
#define LINTEL_FORMATS_IFC_WRITE_STYLES_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/ifc/write/document.h"
#include "systems/common/swept_solid.h"

namespace lintel::ifc {

// Returns the slot that shows most of a node: that of its outermost and largest
// faces, with a floor's top before its sides. There must be some parts.
std::string_view MainSlotOf(absl::Span<const Part> parts);

// Writes colours and materials.
class StyleWriter {
 public:
  // Both must outlive this.
  StyleWriter(const Model& model, Document& document)
      : model_(model), document_(document) {}

  // Returns the IfcSurfaceStyle of one of the node's slots.
  Ref StyleOf(const ModelNode& node, std::string_view slot);

  // Returns what an element with these parts is made of: the usage of a set of
  // layers if `solid` has a layering, and otherwise a set, a list or one
  // material.
  Ref MaterialOf(const ModelNode& node, absl::Span<const Part> parts,
                 const SweptSolid& solid);

 private:
  struct Layer {
    friend auto operator<=>(const Layer&, const Layer&) = default;

    Ref material;
    double thickness;
  };

  std::string NameOf(const ModelNode& node, std::string_view slot) const;
  Ref MaterialNamed(const std::string& name, Ref style);
  // Returns the set of the layers that a file gave to a node with none of its
  // own.
  Ref KeptSetOf(const v1::Ifc& ifc);
  Ref SetOf(const std::vector<Layer>& layers, const std::string& name);

  const Model& model_;
  Document& document_;
  std::map<std::pair<std::string, Ref>, Ref> materials_;
  // A layer belongs to one set, so sets are shared only whole.
  std::map<std::pair<std::vector<Layer>, std::string>, Ref> layer_sets_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_STYLES_H_
