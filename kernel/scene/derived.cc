#include "kernel/scene/derived.h"

namespace lintel {

void Column::Prepare(Handle node) {
  PrepareRow(node.row(), versions_);
  PrepareValue(node.row());
  if (spatial_ && node.row() >= places_.size()) places_.resize(node.row() + 1);
}

void Column::Commit(Handle node, const Scene& scene) {
  const bool changed = version(node) == pass_;
  if (changed) changed_.push_back(node);
  if (!spatial_) return;
  const Handle parent = scene.parent(node);
  if (changed || std::as_const(places_)[node.row()].parent != parent) {
    Reindex(node, {parent, scene.key(parent), BoundsOf(node)});
  }
}

void Column::Erase(Handle node, const Scene& scene) {
  if (!Has(node)) return;
  Reset(node);
  Commit(node, scene);
}

void Column::Reindex(Handle node, const Place& place) {
  const Place old = std::exchange(places_[node.row()], place);
  if (!place.box.empty()) changed_places_.push_back(place);
  if (old == place) return;
  if (!old.box.empty()) {
    changed_places_.push_back(old);
    BoxIndex& index = by_parent_[old.parent].Mutable();
    index.Remove(old.box, node.bits());
    if (index.empty()) by_parent_.Erase(old.parent);
  }
  if (!place.box.empty()) {
    by_parent_[place.parent].Mutable().Insert(place.box, node.bits());
  }
}

void Column::Query(Handle parent, const Box& box,
                   absl::FunctionRef<void(Handle)> visit) const {
  if (const auto* index = by_parent_.Find(parent)) {
    (*index)->Query(box, [&](uint32_t bits) { visit(Handle::FromBits(bits)); });
  }
}

size_t Column::Count(Handle parent, const Box& box, size_t most) const {
  const auto* const index = by_parent_.Find(parent);
  return index == nullptr ? 0 : (*index)->Count(box, most);
}

DerivedStore::DerivedStore(const DerivedStore& other) : table_(other.table_) {
  entries_.reserve(other.entries_.size());
  for (const auto& [component, kind, column] : other.entries_) {
    Add({component, kind, column->Copy()});
  }
}

void DerivedStore::Add(Entry entry) {
  if (entry.component >= table_.size()) table_.resize(entry.component + 1);
  std::vector<Column*>& by_kind = table_[entry.component];
  if (entry.kind >= by_kind.size()) by_kind.resize(entry.kind + 1);
  by_kind[entry.kind] = entry.column.get();
  entries_.push_back(std::move(entry));
}

}  // namespace lintel
