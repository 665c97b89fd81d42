#include "server/feed/delta.h"

#include "absl/algorithm/container.h"

namespace lintel::server {
namespace {

bool SameSlots(const v1::Node& a, const v1::Node& b) {
  return a.slots_size() == b.slots_size() &&
         absl::c_all_of(a.slots(), [&](const auto& entry) {
           const auto other = b.slots().find(entry.first);
           return other != b.slots().end() && other->second == entry.second;
         });
}

}  // namespace

Facets Differences(const ModelNode& before, const ModelNode& after) {
  Facets facets;
  facets[kLink] = before.parent != after.parent || before.order != after.order;
  facets[kLabel] = before.authored->name() != after.authored->name() ||
                   before.hidden() != after.hidden();
  facets[kPose] = before.transform != after.transform;
  facets[kParts] = before.parts != after.parts;
  facets[kSlots] = !SameSlots(*before.authored, *after.authored);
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
