#include "formats/ifc/write/document.h"

#include <cmath>

#include "absl/strings/str_cat.h"
#include "formats/ifc/model/geometry.h"
#include "formats/ifc/model/text.h"
#include "formats/ifc/write/project_id.h"

namespace lintel::ifc {
namespace {

std::string ProjectIdFor(const Model& model) {
  if (!model.resources->project().id().empty()) {
    return model.resources->project().id();
  }
  return model.project_id ? *model.project_id : ProjectIdOf(model);
}

}  // namespace

Document::Document(const Model& model) : project_id_(ProjectIdFor(model)) {
  origin_ = Add(IfcAxis2Placement3D{Share(IfcCartesianPoint{})});
  IfcGeometricRepresentationContext context = {"", "Model", 3, 1e-6, origin_};
  if (const v1::Project& project = model.resources->project();
      project.has_north()) {
    context.true_north = Add(planar::IfcDirection{
        {-std::sin(project.north()), std::cos(project.north())}});
  }
  model_context_ = Add(context);
  const auto subcontext = [&](const char* identifier, std::string_view view) {
    return Add(IfcGeometricRepresentationSubContext{.identifier = identifier,
                                                    .type = "Model",
                                                    .parent = model_context_,
                                                    .view = {view}});
  };
  body_context_ = subcontext("Body", "MODEL_VIEW");
  axis_context_ = subcontext("Axis", "GRAPH_VIEW");
}

IfcRoot Document::Root(std::string_view role, std::string_view id,
                       std::string_view name, std::string_view given) {
  std::string global_id(given);
  if (!IsGlobalId(given) || !taken_.insert(global_id).second) {
    global_id = GlobalIdOf(absl::StrCat(
        project_id_, project_id_.empty() ? "" : "/", role, ":", id));
    while (!taken_.insert(global_id).second) global_id = GlobalIdOf(global_id);
  }
  return {.global_id = std::move(global_id), .name = std::string(name)};
}

IfcProduct Document::ProductOf(const PlacedNode& placed, std::string_view role,
                               std::string_view id) {
  const v1::Ifc& ifc = placed.node->look().ifc();
  IfcProduct product = {
      Root(role, id, placed.title(), GivenId(*placed.node->authored)),
      ifc.object_type()};
  product.root.description = ifc.description();
  return product;
}

}  // namespace lintel::ifc
