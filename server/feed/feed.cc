#include "server/feed/feed.h"

#include <algorithm>
#include <iterator>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/time/clock.h"
#include "wire/status_macros.h"

namespace lintel::server {

v1::Clock Stamp::ClockOf(const World& world) const {
  v1::Clock clock;
  clock.set_step(world.step());
  clock.set_time(1.0 * world.step() / kStepsPerSecond);
  clock.set_playing(playing);
  return clock;
}

void Feed::Publish(const World& world, const PassReport& pass, Stamp stamp) {
  auto [removed, states] = selection_ ? selection_->Follow(world, pass)
                                      : FeedChanges::Of(world, pass);
  std::vector<std::shared_ptr<const ModelNode>> old_states;
  {
    absl::MutexLock lock(mutex_);
    if (!closed_.ok()) return;
    ++sequence_;
    revision_ = stamp.revision;
    clock_ = stamp.ClockOf(world);
    ForgetUpdates();
    for (const Handle node : removed) old_states.push_back(Remove(node));
    bool borrowed = false;
    for (auto& state : states) {
      borrowed |= Borrow(*state, world.engine().library.catalogue);
      old_states.push_back(Put(std::move(state)));
    }
    // Old states give up their meshes last, so that a mesh which only passes
    // from one node to another is not sent again.
    for (const auto& old : old_states) {
      if (old != nullptr) ReleaseMeshes(*old);
    }
    if (resources_ != world.scene().resources()) {
      resources_ = world.scene().resources();
      resources_changed_ = sequence_;
    }
    if (parameters_ != world.scene().parameters()) {
      parameters_ = world.scene().parameters();
      parameters_changed_ = sequence_;
    }
    if (resources_changed_ == sequence_ || borrowed) {
      PutMaterials(world.engine());
    }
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

// Returns the node's last state, or null if it was never published.
std::shared_ptr<const ModelNode> Feed::Remove(Handle node) {
  NodeEntry entry = std::exchange(nodes_[node], {});
  if (entry.state != nullptr) {
    by_latest_.erase({entry.latest, node});
    Remember({node, entry.changed[kIdentity], sequence_});
  }
  return std::move(entry.state);
}

// Records a removal, unless no viewer was ever given what was removed.
void Feed::Remember(Removal removal) {
  if (removal.added <= last_given_) removals_.push_back(std::move(removal));
}

void Feed::ReleaseMeshes(const ModelNode& state) {
  for (const Part& part : state.parts.list) {
    const auto mesh = meshes_.find(part.mesh->id);
    if (--mesh->second.users > 0) continue;
    if (mesh->second.used_since <= last_given_) {
      released_.push_back({mesh->first, mesh->second.used_since, sequence_});
    }
    meshes_.erase(mesh);
  }
  while (released_.size() > by_latest_.size() + kSpareRemovals) {
    released_.pop_front();
  }
}

bool Feed::Borrow(const ModelNode& node, const Materials& catalogue) {
  bool changed = false;
  const auto borrow =
      [&](const std::string& id) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
        if (const auto found = catalogue.find(id);
            found != catalogue.end() && !borrowed_.contains(id)) {
          borrowed_[id] = std::make_shared<v1::Material>(found->second);
          changed = true;
        }
      };
  for (const auto& [slot, id] : node.look().slots()) borrow(id);
  const auto& defaults = node.parts.default_materials;
  if (defaults == nullptr) return changed;
  for (const DefaultMaterial& fallback : *defaults) {
    // An entry with no colour only names a material, as a layer's does.
    if (!fallback.material.has_color()) {
      borrow(fallback.material_id);
      continue;
    }
    // A model that is read again brings new materials with the old ids.
    MaterialPtr& known = borrowed_[fallback.material_id];
    if (known.get() == &fallback.material ||
        (known != nullptr && catalogue.contains(fallback.material_id))) {
      continue;
    }
    known = {defaults, &fallback.material};
    changed = true;
  }
  return changed;
}

void Feed::PutMaterials(const Engine& engine) {
  materials_changed_ = sequence_;
  Materials current = engine.default_materials;
  for (const auto& [id, material] : borrowed_) current[id] = *material;
  for (const auto& [id, material] : resources_->materials()) {
    current[id] = material;
  }
  for (auto entry = materials_.begin(); entry != materials_.end();) {
    if (current.contains(entry->first)) {
      ++entry;
      continue;
    }
    Remember({entry->first, entry->second.added, sequence_});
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
    released_.clear();
    ForgetUpdates();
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

absl::StatusOr<std::shared_ptr<Fragment>> Feed::UpdateFor(
    const v1::Cursor& cursor, View view) {
  absl::MutexLock lock(mutex_);
  RETURN_IF_ERROR(closed_);
  const uint64_t start = StartFor(cursor);
  if (const auto known = updates_.find({start, view});
      known != updates_.end()) {
    return known->second;
  }
  const bool shared = updates_.size() < kSharedUpdates;
  auto update =
      std::make_shared<Fragment>(Fragmenter(DeltaFrom(start, view)), shared);
  if (shared) updates_[{start, view}] = update;
  return update;
}

void Feed::ForgetUpdates() {
  for (const auto& [key, update] : updates_) update->Unshare();
  updates_.clear();
}

bool Feed::HasNewsFor(const v1::Cursor& cursor) const {
  absl::ReaderMutexLock lock(mutex_);
  return !closed_.ok() || StartFor(cursor) != sequence_;
}

uint64_t Feed::StartFor(const v1::Cursor& cursor) const {
  const bool resumable = cursor.incarnation() == incarnation_ &&
                         cursor.sequence() >= horizon_ &&
                         cursor.sequence() <= sequence_;
  return resumable ? cursor.sequence() : 0;
}

Delta Feed::DeltaFrom(uint64_t start, View view) {
  last_given_ = sequence_;
  Delta delta = {
      .from_sequence = start, .reset = start == 0, .compress = view.compress};
  delta.cursor.set_incarnation(incarnation_);
  delta.cursor.set_sequence(sequence_);
  delta.revision = revision_;
  delta.clock = clock_;
  if (!delta.reset) AddRemovals(delta);
  AddNodes(view.include_authored, delta);
  if (view.include_authored && resources_changed_ > delta.from_sequence) {
    delta.resources = resources_;
  }
  if (parameters_changed_ > delta.from_sequence &&
      !(delta.reset && parameters_->by_name().empty())) {
    delta.parameters = parameters_;
  }
  if (materials_changed_ > delta.from_sequence) {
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

std::vector<Handle> Feed::ChangedSince(uint64_t start) const {
  std::vector<Handle> nodes;
  NodeTable<char> listed;
  for (auto next = by_latest_.lower_bound({start + 1, Handle::Root()});
       next != by_latest_.end(); ++next) {
    if (start != 0) {
      nodes.push_back(next->second);
      continue;
    }
    // In a snapshot, the ancestors that are not yet listed come first.
    const size_t first = nodes.size();
    for (Handle node = next->second;
         node != Handle::Root() && !std::exchange(listed[node], true);
         node = nodes_[node].state->parent) {
      nodes.push_back(node);
    }
    std::reverse(nodes.begin() + first, nodes.end());
  }
  return nodes;
}

void Feed::AddNodes(bool include_authored, Delta& delta) const {
  const uint64_t since = delta.from_sequence;
  absl::flat_hash_set<uint64_t> held;
  for (auto mesh = released_.rbegin();
       mesh != released_.rend() && mesh->released > since; ++mesh) {
    if (mesh->used_since <= since) held.insert(mesh->id);
  }
  for (const Handle node : ChangedSince(since)) {
    const NodeEntry& entry = nodes_[node];
    Facets facets;
    for (size_t facet = 0; facet < kFacetCount; ++facet) {
      facets[facet] = entry.changed[facet] > since;
    }
    if (!include_authored) facets.reset(kAuthored);
    for (const Part& part : entry.state->parts.list) {
      if (facets[kParts] && meshes_.at(part.mesh->id).used_since > since &&
          held.insert(part.mesh->id).second) {
        delta.meshes.push_back(part.mesh);
      }
    }
    if (facets.any()) {
      delta.nodes.push_back({entry.state, facets, delta.meshes.size()});
    }
  }
}

Diagnostics Feed::DiagnosticsOf(absl::Span<const Handle> nodes) const {
  Diagnostics diagnostics;
  absl::ReaderMutexLock lock(mutex_);
  for (const Handle node : nodes) {
    const NodeEntry* entry = nodes_.Find(node);
    if (entry == nullptr || entry->state == nullptr) continue;
    absl::c_copy(entry->state->diagnostics, std::back_inserter(diagnostics));
  }
  return diagnostics;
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
  if (listeners_.empty()) ForgetUpdates();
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
