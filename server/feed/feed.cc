#include "server/feed/feed.h"

#include "absl/container/flat_hash_set.h"
#include "absl/time/clock.h"

namespace lintel::server {

void Feed::Publish(const World& world, const PassReport& pass,
                   uint64_t revision) {
  std::vector<std::shared_ptr<const ModelNode>> states;
  states.reserve(pass.changed.size());
  for (const Handle node : pass.changed) {
    states.push_back(
        std::make_shared<ModelNode>(ModelNode::Capture(world, node)));
  }
  {
    absl::MutexLock lock(mutex_);
    if (!closed_.ok()) return;
    ++sequence_;
    revision_ = revision;
    // Old states give up their meshes last, so that a mesh which only passes
    // from one node to another is not sent again.
    for (auto& state : states) state = Put(std::move(state));
    for (const Handle node : pass.removed) states.push_back(Remove(node));
    for (const auto& old : states) {
      if (old != nullptr) ReleaseMeshes(*old);
    }
    if (resources_ != world.scene().resources()) PutResources(world);
    for (; removals_.size() > by_latest_.size() + kSpareRemovals;
         removals_.pop_front()) {
      horizon_ = removals_.front().removed;
    }
  }
  Notify();
}

std::shared_ptr<const ModelNode> Feed::Put(
    std::shared_ptr<const ModelNode> state) {
  NodeEntry& entry = nodes_[state->handle];
  const Facets facets =
      entry.state ? Differences(*entry.state, *state) : FacetsOfNew(*state);
  if (facets.none()) return nullptr;
  for (size_t facet = 0; facet < kFacetCount; ++facet) {
    if (facets[facet]) entry.changed[facet] = sequence_;
  }
  by_latest_.erase({std::exchange(entry.latest, sequence_), state->handle});
  by_latest_.insert({sequence_, state->handle});
  for (const Part& part : state->parts.list) {
    ++meshes_.try_emplace(part.mesh->id, MeshEntry{sequence_})
          .first->second.users;
  }
  return std::exchange(entry.state, std::move(state));
}

// A node that came and went within one pass was never published.
std::shared_ptr<const ModelNode> Feed::Remove(Handle node) {
  NodeEntry entry = std::exchange(nodes_[node], {});
  if (entry.state != nullptr) {
    by_latest_.erase({entry.latest, node});
    removals_.push_back({node, entry.changed[kIdentity], sequence_});
  }
  return std::move(entry.state);
}

void Feed::ReleaseMeshes(const ModelNode& state) {
  for (const Part& part : state.parts.list) {
    const auto mesh = meshes_.find(part.mesh->id);
    if (--mesh->second.users == 0) meshes_.erase(mesh);
  }
}

void Feed::PutResources(const World& world) {
  resources_ = world.scene().resources();
  resources_changed_ = sequence_;
  Materials current = world.engine().default_materials;
  for (const auto& [id, material] : resources_->materials()) {
    current[id] = material;
  }
  for (auto entry = materials_.begin(); entry != materials_.end();) {
    if (current.contains(entry->first)) {
      ++entry;
      continue;
    }
    removals_.push_back({entry->first, entry->second.added, sequence_});
    entry = materials_.erase(entry);
  }
  for (auto& [id, material] : current) {
    MaterialEntry& entry =
        materials_.try_emplace(id, MaterialEntry{.added = sequence_})
            .first->second;
    if (entry.value == nullptr ||
        entry.value->SerializeAsString() != material.SerializeAsString()) {
      entry.value = std::make_shared<v1::Material>(std::move(material));
      entry.changed = sequence_;
    }
  }
}

void Feed::Close(absl::Status why) {
  {
    absl::MutexLock lock(mutex_);
    closed_.Update(std::move(why));
    nodes_ = {};
    by_latest_.clear();
    meshes_.clear();
    removals_.clear();
  }
  Notify();
}

void Feed::Notify() {
  std::vector<std::shared_ptr<Listener>> listeners;
  {
    absl::ReaderMutexLock lock(mutex_);
    listeners = listeners_;
  }
  for (const auto& listener : listeners) listener->OnFeedChanged();
}

absl::StatusOr<Delta> Feed::Since(const v1::Cursor& cursor,
                                  bool include_authored) const {
  absl::ReaderMutexLock lock(mutex_);
  if (!closed_.ok()) return closed_;
  Delta delta;
  delta.reset = cursor.incarnation() != incarnation_ ||
                cursor.sequence() < horizon_ || cursor.sequence() > sequence_;
  delta.from_sequence = delta.reset ? 0 : cursor.sequence();
  delta.cursor.set_incarnation(incarnation_);
  delta.cursor.set_sequence(sequence_);
  delta.revision = revision_;
  if (!delta.reset) AddRemovals(delta);
  AddNodes(include_authored, delta);
  if (resources_changed_ > delta.from_sequence) {
    if (include_authored) delta.resources = resources_;
    for (const auto& [id, entry] : materials_) {
      if (entry.changed > delta.from_sequence) {
        delta.materials.emplace_back(id, entry.value);
      }
    }
  }
  return delta;
}

void Feed::AddRemovals(Delta& delta) const {
  for (auto removal = removals_.rbegin();
       removal != removals_.rend() && removal->removed > delta.from_sequence;
       ++removal) {
    if (removal->added > delta.from_sequence) continue;
    if (const auto* node = std::get_if<Handle>(&removal->node_or_material)) {
      delta.removed.push_back(*node);
    } else {
      delta.removed_materials.push_back(
          std::get<std::string>(removal->node_or_material));
    }
  }
}

void Feed::AddNodes(bool include_authored, Delta& delta) const {
  const uint64_t since = delta.from_sequence;
  absl::flat_hash_set<uint64_t> added_meshes;
  for (auto next = by_latest_.lower_bound({since + 1, Handle::Root()});
       next != by_latest_.end(); ++next) {
    const NodeEntry& entry = nodes_[next->second];
    Facets facets;
    for (size_t facet = 0; facet < kFacetCount; ++facet) {
      facets[facet] = entry.changed[facet] > since;
    }
    if (!include_authored) facets.reset(kAuthored);
    if (facets.any()) delta.nodes.push_back({entry.state, facets});
    if (!facets[kParts]) continue;
    for (const Part& part : entry.state->parts.list) {
      if (meshes_.at(part.mesh->id).used_since > since &&
          added_meshes.insert(part.mesh->id).second) {
        delta.meshes.push_back(part.mesh);
      }
    }
  }
}

void Feed::Subscribe(std::shared_ptr<Listener> listener) {
  absl::MutexLock lock(mutex_);
  listeners_.push_back(std::move(listener));
}

void Feed::Unsubscribe(const Listener* listener) {
  absl::MutexLock lock(mutex_);
  std::erase_if(listeners_,
                [&](const auto& known) { return known.get() == listener; });
  last_left_ = absl::Now();
}

size_t Feed::listener_count() const {
  absl::ReaderMutexLock lock(mutex_);
  return listeners_.size();
}

absl::Time Feed::last_watched() const {
  absl::ReaderMutexLock lock(mutex_);
  return listeners_.empty() ? last_left_ : absl::InfiniteFuture();
}

}  // namespace lintel::server
