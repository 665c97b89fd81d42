#include "formats/answers/placed.h"

#include "absl/strings/str_cat.h"
#include "kernel/geometry/exposure.h"
#include "kernel/geometry/measure.h"
#include "kernel/geometry/mesh_pool.h"

namespace lintel {

std::deque<PlacedNode> PlaceVisible(const Model& model) {
  std::deque<PlacedNode> placed;
  NodeTable<const PlacedNode*> by_handle;
  for (const ModelNode& node : model.nodes) {
    const PlacedNode* const parent = by_handle[node.parent];
    if (node.hidden() || (parent == nullptr && node.parent != Handle::Root())) {
      continue;
    }
    const Matrix local = Matrix::Of(node.transform);
    PlacedNode& added = placed.emplace_back(
        parent == nullptr
            ? PlacedNode{&node, nullptr, nullptr, local, local}
            : PlacedNode{&node, parent, parent->level, parent->world * local,
                         parent->in_level * local});
    if (node.kind == "level") {
      added.level = &added;
      added.in_level = {};
    }
    by_handle[node.handle] = &added;
  }
  return placed;
}

double Volumes::Of(const Mesh& mesh) {
  const auto [entry, added] = known_.try_emplace(mesh.id);
  if (!added) return entry->second;
  const Measures measures = Measures::Of(mesh);
  return entry->second =
             measures.open_edges == 0 ? std::max(measures.volume, 0.0) : 0;
}

double Volumes::OfUnion(absl::Span<const Part> parts) {
  std::string key;
  for (const auto& [mesh, transform] : parts) {
    absl::StrAppend(&key, mesh->id, Recipe(":", Matrix::Of(transform)));
  }
  const auto [entry, added] = unions_.try_emplace(key);
  if (!added) return entry->second;
  Exposure exposure;
  for (const auto& [mesh, transform] : parts) {
    exposure.Add(*mesh, Matrix::Of(transform));
  }
  return entry->second = std::max(exposure.Volume(), 0.0);
}

}  // namespace lintel
