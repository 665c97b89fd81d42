#include "kernel/scene/scene.h"

#include <memory>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"

namespace lintel {
namespace {

using google::protobuf::Message;

// Bytes tell presence and the sign of zero apart. Should equal values ever
// serialise differently, the cost is only a needless rebuild.
bool SameBytes(const Message* a, const Message* b) {
  if (a == nullptr || b == nullptr) return a == b;
  return a->SerializeAsString() == b->SerializeAsString();
}

}  // namespace

Scene::Scene(const Schema& schema)
    : schema_(&schema),
      rows_(schema.kind_count()),
      resources_(std::make_shared<v1::Resources>()) {
  const Handle root = Allocate(Handle::Root().kind());
  records_[root] = {
      .node = std::make_shared<v1::Node>(), .exists = true, .active = true};
  by_id_[""] = root;
  changes_.relinked.push_back(root);
}

void Scene::Apply(const Effect& effect) {
  std::visit([this](const auto& each) { Do(each); }, effect);
}

void Scene::ClearChanges() {
  for (const Handle node : changes_.removed) {
    records_[node] = {};
    rows_[node.kind()].free.push_back(node.row());
  }
  changes_ = {};
}

std::optional<Handle> Scene::Find(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Handle> Scene::NodesOfKind(KindId kind) const {
  std::vector<Handle> nodes;
  for (uint32_t row = 0; row < RowCount(kind); ++row) {
    if (exists({kind, row})) nodes.emplace_back(kind, row);
  }
  return nodes;
}

void Scene::ForEachDescendant(Handle top,
                              absl::FunctionRef<void(Handle)> visit) const {
  std::vector<Handle> pending(children(top).rbegin(), children(top).rend());
  while (!pending.empty()) {
    const Handle node = pending.back();
    pending.pop_back();
    visit(node);
    pending.insert(pending.end(), children(node).rbegin(),
                   children(node).rend());
  }
}

const Message* Scene::Get(ComponentId component, Handle node) const {
  if (component >= columns_.size()) return nullptr;
  const Message* const* entry = columns_[component].Find(node);
  return entry == nullptr ? nullptr : *entry;
}

void Scene::Do(const InsertNode& effect) {
  const Handle node = Allocate(*schema_->KindOf(*effect.node));
  records_[node] = {.node = effect.node, .exists = true};
  CHECK(by_id_.try_emplace(effect.node->id(), node).second);
  SetComponents(node, *effect.node, /*is_new=*/true);
  Link(node, "");
  records_[node].active = active(parent(node)) && !effect.node->disabled();
}

void Scene::Do(const ReplaceNode& effect) {
  const Handle node = by_id_.at(effect.node->id());
  Replace(node, effect.node);
  changes_.touched.push_back(node);
  RefreshActivity(node);
}

void Scene::Do(const MoveNode& effect) {
  const Handle node = by_id_.at(effect.node->id());
  Unlink(node);
  Replace(node, effect.node);
  Link(node, effect.before);
  RefreshActivity(node);
}

void Scene::Do(const EraseSubtree& effect) {
  const Handle top = by_id_.at(effect.id);
  const auto erase = [this](Handle node) {
    by_id_.erase(id(node));
    records_[node].exists = records_[node].active = false;
    changes_.removed.push_back(node);
  };
  Unlink(top);
  erase(top);
  ForEachDescendant(top, erase);
}

void Scene::Do(const ReplaceResources& effect) {
  SetComponents(Handle::Root(), *effect.resources, /*is_new=*/false);
  resources_ = effect.resources;
}

Handle Scene::Allocate(KindId kind) {
  Rows& rows = rows_[kind];
  if (rows.free.empty()) return {kind, rows.count++};
  const Handle node = {kind, rows.free.back()};
  rows.free.pop_back();
  return node;
}

void Scene::Replace(Handle node, const NodePtr& value) {
  SetComponents(node, *value, /*is_new=*/false);
  records_[node].node = value;
}

// A new node's row may hold dangling entries from the node that had it before.
void Scene::SetComponents(Handle node, const Message& owner, bool is_new) {
  const auto& values = *owner.GetReflection();
  for (const auto [field, component] : schema_->FieldsOf(node.kind())) {
    if (component >= columns_.size()) columns_.resize(component + 1);
    const Message* value = values.HasField(owner, field)
                               ? &values.GetMessage(owner, field)
                               : nullptr;
    const Message* old = std::exchange(columns_[component][node], value);
    if (!is_new && !SameBytes(old, value)) {
      changes_.edited.push_back({component, node});
    }
  }
}

void Scene::Link(Handle node, std::string_view before) {
  const Handle parent = by_id_.at(records_[node].node->parent());
  std::vector<Handle>& siblings = records_[parent].children;
  const size_t at =
      before.empty() ? siblings.size() : PositionOf(by_id_.at(before));
  const double last = siblings.empty() ? 0 : order(siblings.back());
  const double high = at < siblings.size() ? order(siblings[at]) : last + 2;
  const double low = at > 0 ? order(siblings[at - 1]) : high - 2;
  siblings.insert(siblings.begin() + at, node);
  records_[node].parent = parent;
  records_[node].order = (low + high) / 2;
  if (order(node) == low || order(node) == high) Renumber(parent);
  changes_.relinked.push_back(node);
  changes_.touched.push_back(node);
  changes_.regrouped.push_back(parent);
}

void Scene::Unlink(Handle node) {
  std::vector<Handle>& siblings = records_[parent(node)].children;
  siblings.erase(siblings.begin() + PositionOf(node));
  changes_.regrouped.push_back(parent(node));
}

size_t Scene::PositionOf(Handle node) const {
  const absl::Span<const Handle> siblings = children(parent(node));
  const auto precedes = [&](Handle a, Handle b) { return order(a) < order(b); };
  return absl::c_lower_bound(siblings, node, precedes) - siblings.begin();
}

// Needed only once some dozens of moves have gone into the same gap.
void Scene::Renumber(Handle parent) {
  double next = 1;
  for (const Handle child : children(parent)) {
    records_[child].order = next++;
    changes_.touched.push_back(child);
  }
}

void Scene::RefreshActivity(Handle top) {
  const auto refresh = [this](Handle node) {
    Record& record = records_[node];
    const bool now = active(record.parent) && !record.node->disabled();
    if (std::exchange(record.active, now) == now) return false;
    changes_.relinked.push_back(node);
    changes_.regrouped.push_back(record.parent);
    return true;
  };
  if (refresh(top)) ForEachDescendant(top, refresh);
}

}  // namespace lintel
