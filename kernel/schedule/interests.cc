#include "kernel/schedule/interests.h"

namespace lintel {

void Interests::Replace(Handle node, std::vector<Interest> interests) {
  const std::vector<Interest>* const old = by_node_.Find(node);
  if (old != nullptr ? *old == interests : interests.empty()) return;
  std::vector<Interest>& known = by_node_[node];
  for (const auto& [component, key, box] : known) {
    if (box) continue;
    absl::flat_hash_set<Handle>& askers = by_name_[{component, key}];
    askers.erase(node);
    if (askers.empty()) by_name_.Erase({component, key});
  }
  for (const auto& [component, key, box] : interests) {
    if (box) {
      by_place_[{component, key}].Mutable().Insert(*box, node.bits());
    } else {
      by_name_[{component, key}].insert(node);
    }
  }
  for (const auto& [component, key, box] : known) {
    if (!box) continue;
    BoxIndex& index = by_place_[{component, key}].Mutable();
    index.Remove(*box, node.bits());
    if (index.empty()) by_place_.Erase({component, key});
  }
  known = std::move(interests);
}

void Interests::AppendSearchers(const Interest& change,
                                std::vector<Handle>& nodes) const {
  const auto* const index = by_place_.Find({change.component, change.key});
  if (index == nullptr) return;
  (*index)->Query(*change.box, [&](uint32_t bits) {
    nodes.push_back(Handle::FromBits(bits));
  });
}

std::vector<Handle> Interests::AskedFor(ComponentId component,
                                        uint64_t key) const {
  const auto* const askers = by_name_.Find({component, key});
  if (askers == nullptr) return {};
  return {askers->begin(), askers->end()};
}

}  // namespace lintel
