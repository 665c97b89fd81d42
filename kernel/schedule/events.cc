#include "kernel/schedule/events.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

namespace lintel {
namespace {

absl::flat_hash_set<Handle> SetOf(const std::vector<Handle>& nodes) {
  return {nodes.begin(), nodes.end()};
}

}  // namespace

void Events::Deliver() {
  std::erase_if(subscribers_,
                [](const auto& each) { return each->token.expired(); });
  for (const auto& subscriber : std::vector(subscribers_)) {
    subscriber->deliver();
  }
}

void Events::Add(Subscriber subscriber) {
  const auto place = std::ranges::upper_bound(subscribers_, subscriber.stage,
                                              {}, &Subscriber::stage);
  subscribers_.insert(place,
                      std::make_shared<Subscriber>(std::move(subscriber)));
}

void Events::ForEach(Tag<NodeRemoved>, Visit<NodeRemoved> visit) const {
  const auto added = SetOf(scene_.changes().added);
  for (const Handle node : scene_.changes().removed) {
    if (added.contains(node)) continue;
    visit({scene_.id(node), scene_.id(scene_.parent(node))});
  }
}

void Events::ForEach(Tag<NodeAdded>, Visit<NodeAdded> visit) const {
  for (const Handle node : scene_.changes().added) {
    if (!scene_.exists(node)) continue;
    visit({scene_.id(node), scene_.id(scene_.parent(node))});
  }
}

void Events::ForEach(Tag<NodeMoved>, Visit<NodeMoved> visit) const {
  auto told = SetOf(scene_.changes().added);
  for (const auto [node, old_parent] : scene_.changes().moved) {
    if (!scene_.exists(node) || !told.insert(node).second) continue;
    visit({scene_.id(node), scene_.id(old_parent),
           scene_.id(scene_.parent(node))});
  }
}

std::vector<Handle> Events::NodesChangedIn(ComponentId component) const {
  std::vector<Handle> nodes;
  for (const Handle node : scene_.changes().added) {
    if (scene_.Get(component, node) != nullptr) nodes.push_back(node);
  }
  for (const auto [edited, node] : scene_.changes().edited) {
    if (edited == component) nodes.push_back(node);
  }
  for (const Column* column : derived_.ColumnsOf(component)) {
    if (column == nullptr) continue;
    nodes.insert(nodes.end(), column->changed().begin(),
                 column->changed().end());
  }
  std::erase_if(nodes, [this](Handle node) { return !scene_.exists(node); });
  std::ranges::sort(nodes, {}, [this](Handle node) -> std::string_view {
    return scene_.id(node);
  });
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

}  // namespace lintel
