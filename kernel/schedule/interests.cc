#include "kernel/schedule/interests.h"

namespace lintel {

void Interests::Replace(Handle node, std::vector<Interest> interests) {
  if (interests.empty() && by_node_.Find(node) == nullptr) return;
  std::vector<Interest>& known = by_node_[node];
  if (known == interests) return;
  for (const auto& [component, key, box] : interests) {
    by_place_[{component, key}].Insert(box, node.bits());
  }
  for (const auto& [component, key, box] : known) {
    BoxIndex& index = by_place_[{component, key}];
    index.Remove(box, node.bits());
    if (index.empty()) by_place_.erase({component, key});
  }
  known = std::move(interests);
}

void Interests::ForEachAffected(const Interest& change,
                                absl::FunctionRef<void(Handle)> visit) const {
  const auto index = by_place_.find({change.component, change.key});
  if (index == by_place_.end()) return;
  index->second.Query(change.box,
                      [&](uint32_t bits) { visit(Handle::FromBits(bits)); });
}

}  // namespace lintel
