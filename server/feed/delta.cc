#include "server/feed/delta.h"

namespace lintel::server {

Facets Differences(const ModelNode& before, const ModelNode& after) {
  Facets facets;
  facets[kKind] = before.kind != after.kind;
  facets[kLink] = before.parent != after.parent || before.order != after.order;
  facets[kLabel] = before.look().name() != after.look().name() ||
                   before.hidden() != after.hidden() ||
                   before.carrier != after.carrier;
  facets[kPose] = before.transform.position != after.transform.position ||
                  before.transform.rotation != after.transform.rotation;
  facets[kScale] = before.transform.scale != after.transform.scale;
  facets[kParts] = before.parts != after.parts;
  facets[kSlots] =
      !SameSlots(before.look(), after.look()) ||
      before.parts.default_materials != after.parts.default_materials;
  facets[kFigure] = before.figure != after.figure;
  facets[kModel] = before.reference != after.reference;
  facets[kDiagnostics] = before.diagnostics != after.diagnostics;
  facets[kAuthored] = before.authored != after.authored;
  return facets;
}

Facets FacetsOfNew(const ModelNode& node) {
  const ModelNode blank = {NodePtr(NodePtr(), &v1::Node::default_instance())};
  return Differences(blank, node).set(kIdentity).set(kLink);
}

}  // namespace lintel::server
