#include <algorithm>
#include <utility>
#include <vector>

#include "kernel/scene/scene.h"

namespace lintel {
namespace {

// The order of a derived node of rank 0. It is above that of any authored
// sibling, and small enough that adding a rank is exact.
constexpr double kFirstDerivedOrder = 0x1p51;

}  // namespace

void Scene::PutDerived(const NodePtr& value, uint64_t rank) {
  const double order = kFirstDerivedOrder + rank;
  const Handle owner = *by_id_.Find(value->parent());
  const std::optional<Handle> old = Find(value->id());
  if (old && old->kind() == schema_->KindOf(*value)) {
    if (node(*old)->SerializeAsString() != value->SerializeAsString()) {
      Do(ReplaceNode{value});
    }
    const double old_order = std::exchange(records_[*old].order, order);
    if (old_order == order) return;
    derived_children_[owner].Mutable().erase({old_order, value->id()});
    derived_children_[owner].Mutable()[{order, value->id()}] = *old;
    changes_.touched.push_back(*old);
    changes_.regrouped.push_back(owner);
    return;
  }
  if (old) EraseDerived(*old);
  const Handle node = Add(value);
  Record& record = records_[node];
  record.parent = owner;
  record.order = order;
  record.active = record.derived = true;
  records_[owner].has_derived_children = true;
  derived_children_[owner].Mutable()[{order, value->id()}] = node;
  ++derived_count_;
  changes_.relinked.push_back(node);
  changes_.touched.push_back(node);
  changes_.regrouped.push_back(owner);
}

uint64_t Scene::rank(Handle node) const {
  return order(node) - kFirstDerivedOrder;
}

void Scene::EraseDerived(Handle node) {
  const Handle owner = parent(node);
  DerivedChildMap& siblings = derived_children_[owner].Mutable();
  siblings.erase({order(node), id(node)});
  if (siblings.empty()) {
    derived_children_.Erase(owner);
    records_[owner].has_derived_children = false;
  }
  changes_.regrouped.push_back(owner);
  Discard(node);
}

std::vector<Handle> Scene::DerivedChildren(Handle node) const {
  std::vector<Handle> children;
  if (!has_derived_children(node)) return children;
  for (const auto& [place, child] : **derived_children_.Find(node)) {
    children.push_back(child);
  }
  return children;
}

void Scene::ForEachNode(Handle top,
                        absl::FunctionRef<void(Handle)> visit) const {
  if (derived_children_.empty()) return ForEachDescendant(top, visit);
  for (std::vector<Handle> pending = {top}; !pending.empty();) {
    const Handle node = pending.back();
    pending.pop_back();
    if (node != top) visit(node);
    const size_t first = pending.size();
    ForEachChild(node, [&](Handle child) { pending.push_back(child); });
    std::reverse(pending.begin() + first, pending.end());
  }
}

}  // namespace lintel
