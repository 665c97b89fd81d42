#include "analysis/placed.h"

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
    if (node.traits->category == Traits::Class::kStorey) {
      added.level = &added;
      added.in_level = {};
    }
    by_handle[node.handle] = &added;
  }
  return placed;
}

}  // namespace lintel
