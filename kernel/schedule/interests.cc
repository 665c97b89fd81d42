#include "kernel/schedule/interests.h"

namespace lintel {

void Interests::Replace(Handle node, std::vector<Interest> interests) {
  if (interests.empty() && by_node_.Find(node) == nullptr) return;
  std::vector<Interest>& known = by_node_[node];
  if (known == interests) return;
  for (const auto& [component, key, box] : known) {
    if (box) continue;
    const auto askers = by_name_.find({component, key});
    if (askers == by_name_.end()) continue;
    askers->second.erase(node);
    if (askers->second.empty()) by_name_.erase(askers);
  }
  for (const auto& [component, key, box] : interests) {
    if (box) {
      by_place_[{component, key}].Insert(*box, node.bits());
    } else {
      by_name_[{component, key}].insert(node);
    }
  }
  for (const auto& [component, key, box] : known) {
    if (!box) continue;
    BoxIndex& index = by_place_[{component, key}];
    index.Remove(*box, node.bits());
    if (index.empty()) by_place_.erase({component, key});
  }
  known = std::move(interests);
}

void Interests::AppendSearchers(const Interest& change,
                                std::vector<Handle>& nodes) const {
  const auto index = by_place_.find({change.component, change.key});
  if (index == by_place_.end()) return;
  index->second.Query(*change.box, [&](uint32_t bits) {
    nodes.push_back(Handle::FromBits(bits));
  });
}

std::vector<Handle> Interests::AskedFor(ComponentId component,
                                        uint64_t key) const {
  const auto askers = by_name_.find({component, key});
  if (askers == by_name_.end()) return {};
  return {askers->second.begin(), askers->second.end()};
}

}  // namespace lintel
