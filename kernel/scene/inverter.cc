#include "kernel/scene/inverter.h"

#include <variant>

#include "kernel/scene/bindings.h"
#include "kernel/scene/parameters.h"
#include "kernel/scene/patch.h"

namespace lintel {

Batch Inverter::Invert(absl::Span<const Effect> effects) {
  std::vector<std::vector<v1::Edit>> steps;
  for (const Effect& effect : effects) {
    steps.push_back(
        std::visit([this](const auto& each) { return Invert(each); }, effect));
  }
  Batch inverse;
  for (; !steps.empty(); steps.pop_back()) {
    for (v1::Edit& edit : steps.back()) inverse.Add(std::move(edit));
  }
  return inverse;
}

std::vector<v1::Edit> Inverter::Invert(const InsertNode& effect) {
  const std::string& id = effect.node->id();
  nodes_[id] = effect.node;
  rings_[{id, ""}] = {};
  Link(*effect.node, "");
  std::vector<v1::Edit> edits(1);
  edits[0].mutable_delete_()->set_id(id);
  edits[0].mutable_delete_()->set_only_if_empty(true);
  return edits;
}

std::vector<v1::Edit> Inverter::Invert(const ReplaceNode& effect) {
  std::vector<v1::Edit> edits;
  if (!effect.follows_parameters) {
    const v1::Node& old = Find(effect.node->id());
    v1::Edit::Update& update = *edits.emplace_back().mutable_update();
    update = Diff(*effect.node, old);
    LimitLists(*effect.node, old, update);
    OmitBoundFields(*effect.node, old, *update.mutable_node());
  }
  nodes_[effect.node->id()] = effect.node;
  return edits;
}

std::vector<v1::Edit> Inverter::Invert(const MoveNode& effect) {
  v1::Edit back = Unlink(Find(effect.node->id()));
  nodes_[effect.node->id()] = effect.node;
  Link(*effect.node, effect.before);
  return {std::move(back)};
}

std::vector<v1::Edit> Inverter::Invert(const EraseSubtree& effect) {
  std::vector<v1::Edit> edits(1);
  *edits[0].mutable_create() = Find(effect.id);
  for (size_t parent = 0; parent < edits.size(); ++parent) {
    Place child = {edits[parent].create().id(), ""};
    while (!(child.second = NeighboursOf(child).next).empty()) {
      *edits.emplace_back().mutable_create() = Find(child.second);
    }
  }
  v1::Edit back = Unlink(Find(effect.id));
  if (!back.move().before().empty()) edits.push_back(std::move(back));
  return edits;
}

std::vector<v1::Edit> Inverter::Invert(const ReplaceResources& effect) {
  std::vector<v1::Edit> edits(1);
  *edits[0].mutable_configure() = Diff(*effect.resources, *resources_);
  resources_ = effect.resources;
  return edits;
}

std::vector<v1::Edit> Inverter::Invert(const ReplaceParameters& effect) {
  const ParametersPtr old = std::exchange(parameters_, effect.parameters);
  return {EditBetween(*parameters_, *old)};
}

const v1::Node& Inverter::Find(const std::string& id) const {
  const auto staged = nodes_.find(id);
  return staged != nodes_.end() ? *staged->second
                                : *scene_.node(*scene_.Find(id));
}

Inverter::Neighbours Inverter::NeighboursOf(const Place& place) const {
  if (const auto staged = rings_.find(place); staged != rings_.end()) {
    return staged->second;
  }
  // The root's id is the empty one.
  if (place.second.empty()) {
    const Handle parent = *scene_.Find(place.first);
    return {scene_.id(scene_.last_child(parent)),
            scene_.id(scene_.first_child(parent))};
  }
  const Handle node = *scene_.Find(place.second);
  return {scene_.id(scene_.previous(node)), scene_.id(scene_.next(node))};
}

Inverter::Neighbours& Inverter::Change(const Place& place) {
  Neighbours current = NeighboursOf(place);
  return rings_[place] = std::move(current);
}

void Inverter::Link(const v1::Node& node, const std::string& before) {
  const std::string previous =
      std::exchange(Change({node.parent(), before}).previous, node.id());
  Change({node.parent(), previous}).next = node.id();
  rings_[{node.parent(), node.id()}] = {previous, before};
}

v1::Edit Inverter::Unlink(const v1::Node& node) {
  const auto [previous, next] = NeighboursOf({node.parent(), node.id()});
  Change({node.parent(), previous}).next = next;
  Change({node.parent(), next}).previous = previous;
  v1::Edit back;
  back.mutable_move()->set_id(node.id());
  back.mutable_move()->set_parent(node.parent());
  back.mutable_move()->set_before(next);
  return back;
}

}  // namespace lintel
