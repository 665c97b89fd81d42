#include "server/feed/selection.h"

#include "absl/container/flat_hash_set.h"

namespace lintel::server {

FeedChanges FeedChanges::Of(const World& world, const PassReport& pass) {
  FeedChanges changes = {pass.removed};
  changes.states.reserve(pass.changed.size());
  for (const Handle node : pass.changed) {
    changes.states.push_back(
        std::make_shared<ModelNode>(ModelNode::Capture(world, node)));
  }
  return changes;
}

FeedChanges Selection::Follow(const World& world, const PassReport& pass) {
  std::vector<Handle> nodes;
  Forget(pass.removed, nodes);
  for (const Handle node : pass.changed) Reconsider(world, node, nodes);
  Settle(world.scene(), nodes);
  FeedChanges changes = {pass.removed};
  absl::flat_hash_set<Handle> told = {Handle::Root()};
  for (const Handle node : nodes) {
    if (!told.insert(node).second) continue;
    const State& state = states_[node];
    if (!state.shown) {
      changes.removed.push_back(node);
      continue;
    }
    ModelNode captured = ModelNode::Capture(world, node);
    if (!state.selected) captured.MakeCarrier();
    changes.states.push_back(std::make_shared<ModelNode>(std::move(captured)));
  }
  return changes;
}

void Selection::Forget(const std::vector<Handle>& removed,
                       std::vector<Handle>& unsettled) {
  std::vector<Handle> parents;
  for (const Handle node : removed) {
    const State old = std::exchange(states_[node], {});
    if (old.shown) parents.push_back(old.parent);
  }
  for (const Handle parent : parents) {
    if (!states_[parent].shown) continue;
    --states_[parent].shown_children;
    unsettled.push_back(parent);
  }
}

void Selection::Reconsider(const World& world, Handle node,
                           std::vector<Handle>& unsettled) {
  const auto reconsider = [&](Handle each) {
    State& state = states_[each];
    const bool now = filter_.IsInSubtree(world.scene(), each);
    const bool crossed = std::exchange(state.in_subtree, now) != now;
    state.selected = now && filter_.MatchesQuery(world, each);
    // This node was moved out before its parent was removed, and the parent's
    // count of children is already gone.
    if (state.shown && !states_[state.parent].shown) {
      states_[each].parent = Handle::Root();
    }
    if (states_[each].selected || states_[each].shown) {
      unsettled.push_back(each);
    }
    return crossed;
  };
  if (reconsider(node)) world.scene().ForEachNode(node, reconsider);
}

void Selection::Settle(const Scene& scene, std::vector<Handle>& nodes) {
  const auto count = [&](Handle parent, int change) {
    if (parent == Handle::Root()) return;
    states_[parent].shown_children += change;
    nodes.push_back(parent);
  };
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Handle node = nodes[i];
    const State old = states_[node];
    const bool wanted = old.selected || old.shown_children > 0;
    const Handle parent = scene.parent(node);
    if (wanted == old.shown && (!wanted || parent == old.parent)) continue;
    states_[node].shown = wanted;
    states_[node].parent = parent;
    if (old.shown) count(old.parent, -1);
    if (wanted) count(parent, 1);
  }
}

}  // namespace lintel::server
