#include "server/sync/merge.h"

#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <map>

#include "kernel/scene/patch.h"

namespace lintel {
namespace {

// Returns the merged form of a node that leaves its group because it was moved
// in the file. The file's node already has what it inherited from the group,
// such as being hidden, so only its motion, extensions and bindings come from
// `current`.
NodePtr OutOfItsGroup(const v1::Node& current, v1::Node changed) {
  if (current.has_motion()) *changed.mutable_motion() = current.motion();
  *changed.mutable_extensions() = current.extensions();
  *changed.mutable_bindings() = current.bindings();
  return std::make_shared<v1::Node>(std::move(changed));
}

// Merges a material field by field. A patch would replace it whole, and lose
// the fields that the file cannot hold.
v1::Material MergeMaterial(v1::Material current, const v1::Material& base,
                           v1::Material changed) {
  for (int i = 0; i < v1::Material::descriptor()->field_count(); ++i) {
    const std::vector field = {v1::Material::descriptor()->field(i)};
    if (!google::protobuf::util::MessageDifferencer().CompareWithFields(
            base, changed, field, field)) {
      v1::Material::GetReflection()->SwapFields(&current, &changed, field);
    }
  }
  return current;
}

ResourcesPtr MergeResources(const ResourcesPtr& current,
                            const v1::Resources& base,
                            const v1::Resources& changed) {
  if (Identical(*current, changed)) return current;
  v1::Edit::Configure difference = Diff(base, changed);
  for (auto& [id, material] :
       *difference.mutable_resources()->mutable_materials()) {
    if (current->materials().contains(id) && base.materials().contains(id)) {
      material = MergeMaterial(current->materials().at(id),
                               base.materials().at(id), material);
    }
  }
  auto merged = std::make_shared<v1::Resources>(*current);
  Patch(difference, *merged);
  return merged;
}

// Returns the ordinal of each level under `parent`, by id.
std::map<std::string_view, int> LevelsIn(const Outline& outline,
                                         std::string_view parent) {
  std::map<std::string_view, int> levels;
  for (const std::string_view id : outline.ChildrenOf(parent)) {
    if (const NodePtr node = outline.Find(id); node->has_level()) {
      levels[id] = node->level().ordinal();
    }
  }
  return levels;
}

NodePtr MergeNode(const NodePtr& current, const NodePtr& base,
                  const NodePtr& changed) {
  if (current == nullptr || base == nullptr ||
      current->kind_case() != changed->kind_case() ||
      base->kind_case() != changed->kind_case()) {
    return changed;
  }
  if (Identical(*current, *changed) || Identical(*base, *changed)) {
    return current;
  }
  v1::Node moved = *base;
  changed->has_parent() ? moved.set_parent(changed->parent())
                        : moved.clear_parent();
  auto merged = std::make_shared<v1::Node>(*current);
  // Patch cannot fail here, because Diff names only fields that exist.
  Patch(Diff(moved, *changed), *merged);
  // An export removes groups, so the node's parent in the file may not be its
  // parent in `current`. A transform is relative to the parent, so if the file
  // changed either, both are taken from the file.
  if (base->parent() != changed->parent() ||
      !Identical(base->transform(), changed->transform())) {
    if (base->parent() != current->parent() && !current->has_level()) {
      return OutOfItsGroup(*current, *changed);
    }
    changed->has_parent() ? merged->set_parent(changed->parent())
                          : merged->clear_parent();
    changed->has_transform()
        ? void(*merged->mutable_transform() = changed->transform())
        : merged->clear_transform();
  }
  return merged;
}

class Merger {
 public:
  Merger(const Outline& current, const Outline& base, const Outline& changed)
      : current_(current), base_(base), changed_(changed) {
    for (const NodePtr& node : changed.nodes()) {
      Keep(Restacked(
          MergeNode(current.Find(node->id()), base.Find(node->id()), node),
          *node));
    }
    for (const NodePtr& node : current.nodes()) {
      if (base.Find(node->id()) == nullptr &&
          changed.Find(node->id()) == nullptr) {
        Keep(node);
      }
    }
  }

  Outline Finish() && {
    Outline merged;
    merged.resources = MergeResources(current_.resources, *base_.resources,
                                      *changed_.resources);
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
  // An export renumbers levels. So if the file changes which levels a building
  // has, or their order, all of those levels take their ordinals from the file.
  NodePtr Restacked(NodePtr merged, const v1::Node& changed) const {
    if (merged->level().ordinal() == changed.level().ordinal() ||
        LevelsIn(base_, changed.parent()) ==
            LevelsIn(changed_, changed.parent())) {
      return merged;
    }
    auto level = std::make_shared<v1::Node>(*merged);
    level->mutable_level()->set_ordinal(changed.level().ordinal());
    return level;
  }

  void Keep(NodePtr node) {
    children_[node->parent()].push_back(std::move(node));
  }

  // Returns the children of `parent` in the file's order if the file changed
  // that list, and in their current order otherwise.
  std::vector<NodePtr> InOrder(std::string_view parent) {
    std::vector<NodePtr> children = std::move(children_[parent]);
    if (children.size() < 2 ||
        base_.ChildrenOf(parent) != changed_.ChildrenOf(parent)) {
      return children;
    }
    absl::flat_hash_map<std::string_view, size_t> places;
    for (const std::string_view id : current_.ChildrenOf(parent)) {
      places.emplace(id, places.size());
    }
    for (const NodePtr& child : children) {
      places.emplace(child->id(), places.size());
    }
    std::ranges::sort(children, {}, [&](const NodePtr& child) {
      return places.at(child->id());
    });
    return children;
  }

  const Outline& current_;
  const Outline& base_;
  const Outline& changed_;
  absl::flat_hash_map<std::string, std::vector<NodePtr>> children_;
};

}  // namespace

Outline Merge(const Outline& current, const Outline& base,
              const Outline& changed) {
  return Merger(current, base, changed).Finish();
}

}  // namespace lintel
