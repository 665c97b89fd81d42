#include "formats/sync/merge.h"

#include <algorithm>

#include "kernel/scene/patch.h"

namespace lintel {
namespace {

NodePtr MergeNode(const NodePtr& current, const NodePtr& base, const NodePtr& changed) {
  if (current == nullptr || base == nullptr || current->kind_case() != changed->kind_case() || base->kind_case() != changed->kind_case()) {
    return changed;
  }
  if (Identical(*current, *changed) || Identical(*base, *changed)) return current;
  v1::Node moved = *base;
  changed->has_parent() ? moved.set_parent(changed->parent()) : moved.clear_parent();
  auto merged = std::make_shared<v1::Node>(*current);
  // The mask of a difference names only fields that exist.
  Patch(Diff(moved, *changed), *merged);
  // The parent in the file may not be the real one, and the pose is relative to it.
  if (base->parent() != changed->parent() || !Identical(base->transform(), changed->transform())) {
    changed->has_parent() ? merged->set_parent(changed->parent()) : merged->clear_parent();
    changed->has_transform() ? void(*merged->mutable_transform() = changed->transform()) : merged->clear_transform();
  }
  return merged;
}

class Merger {
 public:
  Merger(const Outline& current, const Outline& base, const Outline& changed)
      : current_(current), base_(base), changed_(changed) {
    for (const NodePtr& node : changed.nodes()) Keep(MergeNode(current.Find(node->id()), base.Find(node->id()), node));
    for (const NodePtr& node : current.nodes()) {
      if (base.Find(node->id()) == nullptr && changed.Find(node->id()) == nullptr) Keep(node);
    }
  }

  Outline Finish() && {
    Outline merged;
    auto resources = std::make_shared<v1::Resources>(*current_.resources);
    if (!Identical(*current_.resources, *changed_.resources)) Patch(Diff(*base_.resources, *changed_.resources), *resources);
    merged.resources = std::move(resources);
    for (std::vector<std::string_view> parents = {""}; !parents.empty();) {
      const std::string_view parent = parents.back();
      parents.pop_back();
      for (const NodePtr& child : InOrder(parent)) {
        merged.Add(child);
        parents.push_back(child->id());
      }
    }
    return merged;
  }

 private:
  void Keep(NodePtr node) { children_[node->parent()].push_back(std::move(node)); }

  // Unless the file has changed a node's list of children, that stays as it is.
  std::vector<NodePtr> InOrder(std::string_view parent) {
    std::vector<NodePtr> children = std::move(children_[parent]);
    if (children.size() < 2 || base_.ChildrenOf(parent) != changed_.ChildrenOf(parent)) return children;
    absl::flat_hash_map<std::string_view, size_t> places;
    for (const std::string_view id : current_.ChildrenOf(parent)) places.emplace(id, places.size());
    for (const NodePtr& child : children) places.emplace(child->id(), places.size());
    std::ranges::sort(children, {}, [&](const NodePtr& child) { return places.at(child->id()); });
    return children;
  }

  const Outline& current_;
  const Outline& base_;
  const Outline& changed_;
  absl::flat_hash_map<std::string, std::vector<NodePtr>> children_;
};

}  // namespace

Outline Merge(const Outline& current, const Outline& base, const Outline& changed) { return Merger(current, base, changed).Finish(); }

}  // namespace lintel
