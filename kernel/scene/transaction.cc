#include "kernel/scene/transaction.h"

#include <memory>

#include "absl/strings/str_cat.h"
#include "kernel/scene/patch.h"

namespace lintel {
namespace {

using Error = v1::EditError;

Error Refuse(Error::Code code, std::string_view node, const Fault& fault) {
  Error error;
  error.set_code(code);
  // An id that is refused for its length is not echoed.
  if (!CheckId(node)) error.set_node(node);
  error.set_field(fault.field);
  error.set_reason(fault.reason);
  return error;
}

Error Invalid(std::string_view node, const Fault& fault) {
  return Refuse(Error::CODE_INVALID_VALUE, node, fault);
}

Error Unknown(std::string_view node, std::string field, std::string_view id) {
  if (auto fault = CheckId(id)) return Invalid(node, {field, fault->reason});
  return Refuse(
      Error::CODE_UNKNOWN_ID, node,
      {std::move(field), absl::StrCat("names no node: \"", id, "\"")});
}

}  // namespace

Transaction::Transaction(const Scene& scene)
    : scene_(scene), resources_(scene.resources()) {}

std::optional<Error> Transaction::Stage(const Batch& batch) {
  const size_t effect_count = effects_.size();
  const ResourcesPtr resources = resources_;
  undo_.clear();
  for (int index = 0; index < batch.size(); ++index) {
    Refusal refusal = Stage(batch[index]);
    if (!refusal) continue;
    for (; !undo_.empty(); undo_.pop_back()) {
      overlay_[undo_.back().first] = std::move(undo_.back().second);
    }
    effects_.resize(effect_count);
    resources_ = resources;
    refusal->set_edit_index(index);
    return refusal;
  }
  return std::nullopt;
}

Transaction::Refusal Transaction::Stage(const v1::Edit& edit) {
  switch (edit.action_case()) {
    case v1::Edit::kCreate:
      return Create(edit.create());
    case v1::Edit::kUpdate:
      return Update(edit.update());
    case v1::Edit::kMove:
      return Move(edit.move());
    case v1::Edit::kDelete:
      return Delete(edit.delete_().id());
    case v1::Edit::kConfigure:
      return Configure(edit.configure());
    case v1::Edit::ACTION_NOT_SET:
      break;
  }
  return Invalid(
      "", {"action", "must be create, update, move, delete or configure"});
}

Transaction::Refusal Transaction::Create(const v1::Node& node) {
  const std::string& id = node.id();
  if (auto fault = CheckId(id)) return Invalid(id, *fault);
  if (Find(id) != nullptr) {
    return Refuse(Error::CODE_DUPLICATE_ID, id, {"id", "is already in use"});
  }
  if (auto fault = CheckNode(scene_.schema(), node)) return Invalid(id, *fault);
  if (Refusal refusal = CheckPlace(node)) return refusal;
  const KindId kind = *scene_.schema().KindOf(node);
  if (scene_.RowCount(kind) + ++created_ > Handle::kMaxRows) {
    return Invalid(id, {"kind", "has as many nodes as a scene can hold"});
  }
  const NodePtr created = std::make_shared<v1::Node>(node);
  Put(id, created);
  arrivals_[node.parent()].push_back(id);
  effects_.emplace_back(InsertNode{created});
  return std::nullopt;
}

Transaction::Refusal Transaction::Update(const v1::Edit::Update& update) {
  const std::string& id = update.node().id();
  const v1::Node* old = Find(id);
  if (old == nullptr) return Unknown(id, "id", id);
  const auto node = std::make_shared<v1::Node>(*old);
  if (auto fault = Patch(update, *node)) return Invalid(id, *fault);
  if (node->parent() != old->parent()) {
    return Invalid(id, {"parent", "cannot be updated: use a move"});
  }
  if (node->kind_case() != old->kind_case()) {
    const Schema& schema = scene_.schema();
    return Invalid(
        id, {"kind", absl::StrCat("cannot change: this is a ",
                                  schema.kind(*schema.KindOf(*old)).name)});
  }
  if (auto fault = CheckNode(scene_.schema(), *node)) {
    return Invalid(id, *fault);
  }
  // An import may have left it disabled, under a parent that cannot hold it.
  if (!node->disabled()) {
    if (Refusal refusal = CheckPlace(*node)) return refusal;
  }
  Put(id, node);
  effects_.emplace_back(ReplaceNode{node});
  return std::nullopt;
}

Transaction::Refusal Transaction::Move(const v1::Edit::Move& move) {
  const std::string& id = move.id();
  const v1::Node* old = Find(id);
  if (old == nullptr) return Unknown(id, "id", id);
  const auto node = std::make_shared<v1::Node>(*old);
  if (move.has_parent()) node->set_parent(move.parent());
  if (node->parent().empty()) node->clear_parent();
  if (IsWithin(node->parent(), id)) {
    return Refuse(
        Error::CODE_CYCLE, id,
        {"parent", absl::StrCat("would make a cycle: \"", node->parent(),
                                "\" is in its subtree")});
  }
  if (Refusal refusal = CheckPlace(*node)) return refusal;
  if (!move.before().empty()) {
    const v1::Node* sibling = Find(move.before());
    if (sibling == nullptr) return Unknown(id, "before", move.before());
    if (sibling == old || sibling->parent() != node->parent()) {
      return Invalid(id, {"before", "must be another child of the parent"});
    }
  }
  Put(id, node);
  arrivals_[node->parent()].push_back(id);
  effects_.emplace_back(MoveNode{node, move.before()});
  return std::nullopt;
}

Transaction::Refusal Transaction::Delete(const std::string& id) {
  if (Find(id) == nullptr) return Unknown(id, "id", id);
  Put(id, nullptr);
  std::vector<std::string> pending = {id};
  while (!pending.empty()) {
    const std::string parent = std::move(pending.back());
    pending.pop_back();
    const auto delete_if_child = [&](const std::string& candidate) {
      const v1::Node* node = Find(candidate);
      if (node == nullptr || node->parent() != parent) return;
      Put(candidate, nullptr);
      pending.push_back(candidate);
    };
    if (const std::optional<Handle> handle = scene_.Find(parent)) {
      for (Handle child : scene_.children(*handle)) {
        delete_if_child(scene_.id(child));
      }
    }
    if (const auto staged = arrivals_.find(parent); staged != arrivals_.end()) {
      for (const std::string& child : staged->second) delete_if_child(child);
    }
  }
  effects_.emplace_back(EraseSubtree{id});
  return std::nullopt;
}

Transaction::Refusal Transaction::Configure(
    const v1::Edit::Configure& configure) {
  for (const auto& [id, material] : configure.resources().materials()) {
    if (auto fault = CheckMaterial(id, material)) return Invalid("", *fault);
  }
  const auto resources = std::make_shared<v1::Resources>(*resources_);
  if (auto fault = Patch(configure, *resources)) return Invalid("", *fault);
  if (auto fault = CheckOptions(resources->options())) {
    return Invalid("", *fault);
  }
  resources_ = resources;
  effects_.emplace_back(ReplaceResources{resources});
  return std::nullopt;
}

Transaction::Refusal Transaction::CheckPlace(const v1::Node& node) const {
  const Schema& schema = scene_.schema();
  KindId parent_kind = Handle::Root().kind();
  if (!node.parent().empty()) {
    const v1::Node* parent = Find(node.parent());
    if (parent == nullptr) return Unknown(node.id(), "parent", node.parent());
    parent_kind = *schema.KindOf(*parent);
  }
  if (auto fault = CheckParent(schema, parent_kind, *schema.KindOf(node))) {
    return Refuse(Error::CODE_WRONG_PARENT, node.id(), *fault);
  }
  return std::nullopt;
}

bool Transaction::IsWithin(std::string_view id,
                           std::string_view ancestor) const {
  for (const v1::Node* node = Find(id); node != nullptr;
       node = Find(node->parent())) {
    if (node->id() == ancestor) return true;
  }
  return false;
}

const v1::Node* Transaction::Find(std::string_view id) const {
  if (id.empty()) return nullptr;
  if (const auto staged = overlay_.find(id); staged != overlay_.end()) {
    return staged->second.get();
  }
  const std::optional<Handle> handle = scene_.Find(id);
  return handle ? scene_.node(*handle).get() : nullptr;
}

void Transaction::Put(const std::string& id, NodePtr node) {
  const auto [entry, is_first] = overlay_.try_emplace(id);
  if (const std::optional<Handle> handle = scene_.Find(id);
      is_first && handle) {
    entry->second = scene_.node(*handle);
  }
  undo_.emplace_back(id, std::exchange(entry->second, std::move(node)));
}

}  // namespace lintel
