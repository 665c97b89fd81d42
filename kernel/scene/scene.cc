#include "kernel/scene/scene.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/log/check.h"
#include "absl/strings/str_cat.h"

namespace lintel {
namespace {

using google::protobuf::Message;

// Stands for no node in a link, since the root is no node's child or sibling.
constexpr Handle kNone = Handle::Root();

// Bytes tell presence and the sign of zero apart. Should equal values ever
// serialise differently, the cost is only a needless rebuild.
bool SameBytes(const Message* a, const Message* b) {
  if (a == nullptr || b == nullptr) return a == b;
  return a->SerializeAsString() == b->SerializeAsString();
}

}  // namespace

uint64_t KeyOf(std::string_view id) { return absl::HashOf(id); }

Scene::Scene(const Schema& schema)
    : schema_(&schema),
      rows_(schema.kind_count()),
      resources_(std::make_shared<v1::Resources>()),
      parameters_(std::make_shared<v1::Parameters>()) {
  const Handle root = Allocate(Handle::Root().kind());
  const auto blank = std::make_shared<v1::Node>();
  records_[root] = {.node = blank,
                    .id = &blank->id(),
                    .key = KeyOf(""),
                    .exists = true,
                    .active = true};
  by_id_[""] = root;
  changes_.relinked.push_back(root);
}

void Scene::Apply(const Effect& effect) {
  std::visit([this](const auto& each) { Do(each); }, effect);
}

void Scene::ClearChanges() {
  for (const Handle node : changes_.removed) {
    records_[node] = {};
    extensions_.Erase(node);
    rows_[node.kind()].free.Mutable().push_back(node.row());
  }
  changes_ = {};
}

std::optional<Handle> Scene::Find(std::string_view id) const {
  const Handle* const found = by_id_.Find(id);
  return found == nullptr ? std::nullopt : std::optional(*found);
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
  for (Handle node = first_child(top); node != kNone;) {
    visit(node);
    Handle following = first_child(node);
    for (; following == kNone && node != top; node = parent(node)) {
      following = next(node);
    }
    node = following;
  }
}

bool Scene::FitsItsKind(Handle node) const {
  return !schema_->IsCustom(node.kind()) ||
         (Get(schema_->kind(node.kind()).component, node) != nullptr &&
          schema_->MayHold(parent(node).kind(), node.kind()));
}

void Scene::AppendFaults(Handle node, Diagnostics& diagnostics) const {
  if (node != Handle::Root() && this->node(node)->disabled()) {
    for (const auto& fault : this->node(node)->imported().faults()) {
      diagnostics.push_back(
          DisabledWarning(id(node), fault.code(), fault.reason()));
    }
  }
  const auto* const extensions = extensions_.Find(node);
  if (extensions == nullptr || !active(node)) return;
  if (const auto fault =
          CheckParent(*schema_, parent(node).kind(), node.kind());
      fault && schema_->IsCustom(node.kind())) {
    diagnostics.push_back({"invalid-component",
                           {id(node)},
                           absl::StrCat(id(node), ": parent ", fault->reason,
                                        "; it is not built")});
  }
  for (const auto& [value, fault] : *extensions) {
    if (!fault) continue;
    diagnostics.push_back({"invalid-component",
                           {id(node)},
                           absl::StrCat(id(node), ": ", fault->field, " ",
                                        fault->reason, "; it is ignored")});
  }
}

void Scene::Do(const InsertNode& effect) {
  const Handle node = Add(effect.node);
  Link(node, "");
  records_[node].active = active(parent(node)) && !effect.node->disabled();
}

void Scene::Do(const ReplaceNode& effect) {
  const Handle node = *by_id_.Find(effect.node->id());
  Replace(node, effect.node);
  changes_.touched.push_back(node);
  RefreshActivity(node);
}

void Scene::Do(const MoveNode& effect) {
  const Handle node = *by_id_.Find(effect.node->id());
  changes_.moved.push_back({node, parent(node)});
  Unlink(node);
  Replace(node, effect.node);
  Link(node, effect.before);
  RefreshActivity(node);
}

void Scene::Do(const EraseSubtree& effect) {
  const Handle top = *by_id_.Find(effect.id);
  Unlink(top);
  Discard(top);
}

void Scene::Do(const ReplaceResources& effect) {
  SetComponents(Handle::Root(), *effect.resources, /*is_new=*/false);
  resources_ = effect.resources;
}

void Scene::Do(const ReplaceParameters& effect) {
  parameters_ = effect.parameters;
}

Handle Scene::Allocate(KindId kind) {
  Rows& rows = rows_[kind];
  if (rows.free->empty()) return {kind, rows.count++};
  const Handle node = {kind, rows.free->back()};
  rows.free.Mutable().pop_back();
  return node;
}

Handle Scene::Add(const NodePtr& value) {
  const Handle node = Allocate(*schema_->KindOf(*value));
  records_[node] = {.node = value,
                    .id = &value->id(),
                    .key = KeyOf(value->id()),
                    .exists = true};
  // No node but the root has the root's handle, so the id was free.
  CHECK(std::exchange(by_id_[value->id()], node) == Handle::Root());
  SetComponents(node, *value, /*is_new=*/true);
  IndexBindings(node, v1::Node::default_instance(), *value);
  changes_.added.push_back(node);
  return node;
}

void Scene::Discard(Handle top) {
  const size_t first = changes_.removed.size();
  changes_.removed.push_back(top);
  ForEachNode(top, [this](Handle node) { changes_.removed.push_back(node); });
  for (const Handle node : absl::MakeSpan(changes_.removed).subspan(first)) {
    Record& record = records_[node];
    by_id_.Erase(*record.id);
    IndexBindings(node, *record.node, v1::Node::default_instance());
    record.exists = record.active = false;
    derived_count_ -= record.derived;
    if (std::exchange(record.has_derived_children, false)) {
      derived_children_.Erase(node);
    }
  }
}

void Scene::Replace(Handle node, const NodePtr& value) {
  if (records_[node].node == value) return;
  SetComponents(node, *value, /*is_new=*/false);
  IndexBindings(node, *records_[node].node, *value);
  records_[node].node = value;
  records_[node].id = &value->id();
}

// A new node's row may hold dangling entries from the node that had it before.
template <typename Owner>
void Scene::SetComponents(Handle node, const Owner& owner, bool is_new) {
  const auto set = [&](ComponentId component, const Message* value) {
    if (value == nullptr && Get(component, node) == nullptr) return;
    if (component >= columns_.size()) columns_.resize(component + 1);
    const Message* old = std::exchange(columns_[component][node], value);
    if (!is_new && !SameBytes(old, value)) {
      changes_.edited.push_back({component, node});
    }
  };
  const Schema::Kind& kind = schema_->kind(node.kind());
  const auto& values = *Owner::GetReflection();
  for (const ComponentType& type : kind.fields) {
    const bool has = values.HasField(owner, type.field);
    set(type.id, has ? &values.GetMessage(owner, type.field) : nullptr);
  }
  if (kind.extensions.empty()) return;
  std::vector<Extension> kept;
  for (const ComponentType& type : kind.extensions) {
    Extension extension = Extension::Read(kind, type, owner.extensions());
    set(type.id, extension.value.get());
    if (extension.value || extension.fault) {
      kept.push_back(std::move(extension));
    }
  }
  if (kept.empty()) {
    extensions_.Erase(node);
  } else {
    extensions_[node] = std::move(kept);
  }
}

void Scene::Link(Handle node, std::string_view before) {
  const Handle parent = *by_id_.Find(records_[node].node->parent());
  const Handle right = *by_id_.Find(before);
  const Handle left = right == kNone ? last_child(parent) : previous(right);
  records_[node].parent = parent;
  Join(parent, left, node);
  Join(parent, node, right);
  Number(node);
  changes_.relinked.push_back(node);
  changes_.regrouped.push_back(parent);
}

void Scene::Unlink(Handle node) {
  Join(parent(node), previous(node), next(node));
  changes_.regrouped.push_back(parent(node));
}

void Scene::Join(Handle parent, Handle left, Handle right) {
  (left == kNone ? records_[parent].first_child : records_[left].next) = right;
  (right == kNone ? records_[parent].last_child : records_[right].previous) =
      left;
}

// Gives the node an order between its neighbours'. Once some dozens of moves
// have used up that gap, it spreads out a run of siblings round it. A longer
// run must get wider gaps, so that the work for each move stays small on
// average.
void Scene::Number(Handle node) {
  Handle first = node;
  Handle last = node;
  for (double count = 1;;) {
    const Handle left = previous(first);
    const Handle right = next(last);
    const double low = left != kNone    ? order(left)
                       : right != kNone ? order(right) - count - 1
                                        : 0;
    const double high = right != kNone ? order(right) : low + count + 1;
    const double gap = (high - low) / (count + 1);
    const double least = count * count * 0x1p-48 * std::max({-low, high, 1.0});
    if (gap >= least || left == kNone || right == kNone) {
      double place = 0;
      for (Handle each = first; each != right; each = next(each)) {
        records_[each].order = low + gap * ++place;
        changes_.touched.push_back(each);
      }
      return;
    }
    for (int i = count; i > 0; --i) {
      for (const auto& [end, beyond] :
           {std::pair(&first, previous(first)), std::pair(&last, next(last))}) {
        if (beyond == kNone) continue;
        *end = beyond;
        ++count;
      }
    }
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
  if (refresh(top)) ForEachNode(top, refresh);
}

}  // namespace lintel
