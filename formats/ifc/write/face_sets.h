#ifndef LINTEL_FORMATS_IFC_WRITE_FACE_SETS_H_
#define LINTEL_FORMATS_IFC_WRITE_FACE_SETS_H_

#include <string>

#include "absl/container/flat_hash_map.h"
#include "formats/ifc/write/document.h"
#include "formats/ifc/write/styles.h"

namespace lintel::ifc {

// Writes meshes as triangulated face sets. A set is marked as closed only if
// each of its edges is used exactly twice, once in each direction.
class FaceSetWriter {
 public:
  // All three must outlive this.
  FaceSetWriter(const Model& model, Document& document, StyleWriter& styles)
      : model_(model), document_(document), styles_(styles) {}

  // Returns an IfcShapeRepresentation of the parts, which `placement` takes to
  // the frame of their product. Nodes that are alike, such as doors, share
  // their faces.
  Ref Represent(const ModelNode& node, absl::Span<const Part> parts,
                const Matrix& placement);

 private:
  Ref Tessellate(const ModelNode& node, absl::Span<const Part> parts,
                 const Matrix& placement);
  void AddPart(const ModelNode& node, const Part& part, const Matrix& placement,
               Refs& items);

  const Model& model_;
  Document& document_;
  StyleWriter& styles_;
  // The IfcRepresentationMaps, keyed by their meshes, transforms and styles.
  absl::flat_hash_map<std::string, Ref> maps_;
};

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_FACE_SETS_H_
