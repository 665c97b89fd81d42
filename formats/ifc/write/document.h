#ifndef LINTEL_FORMATS_IFC_WRITE_DOCUMENT_H_
#define LINTEL_FORMATS_IFC_WRITE_DOCUMENT_H_

#include <string>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "analysis/placed.h"
#include "formats/ifc/model/products.h"
#include "formats/ifc/model/step_writer.h"

namespace lintel::ifc {

// An IFC file that is being written, which gives its entities their GlobalIds.
class Document : public StepWriter {
 public:
  explicit Document(const Model& model);

  // Returns the attributes of an entity whose GlobalId is `given`, if that is
  // one and no other entity has it. Otherwise it depends only on the project,
  // `role` and `id`. The role tells apart the entities that are written for one
  // node.
  IfcRoot Root(std::string_view role, std::string_view id,
               std::string_view name = "", std::string_view given = "");

  // Returns the attributes of the product that stands for a node. One that was
  // read from an IFC file keeps its GlobalId.
  IfcProduct ProductOf(const PlacedNode& placed, std::string_view role,
                       std::string_view id);

  const std::string& project_id() const { return project_id_; }
  // Return the contexts of the whole model, of bodies and of axes.
  Ref model_context() const { return model_context_; }
  Ref body_context() const { return body_context_; }
  Ref axis_context() const { return axis_context_; }
  // Returns the IfcAxis2Placement3D that moves nothing.
  Ref origin() const { return origin_; }

 private:
  // It is empty for a session that is older than project ids.
  const std::string project_id_;
  absl::flat_hash_set<std::string> taken_;
  Ref origin_;
  Ref model_context_;
  Ref body_context_;
  Ref axis_context_;
};

// Returns the node's id if that is meant as its GlobalId, and otherwise "".
inline std::string_view GivenId(const v1::Node& node) {
  return node.has_ifc() ? std::string_view(node.id()) : "";
}

}  // namespace lintel::ifc

#endif  // LINTEL_FORMATS_IFC_WRITE_DOCUMENT_H_
