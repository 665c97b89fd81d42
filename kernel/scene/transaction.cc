#include "kernel/scene/transaction.h"

#include <iterator>
#include <memory>

#include "absl/algorithm/container.h"
#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "kernel/scene/bindings.h"
#include "kernel/scene/patch.h"

namespace lintel {
namespace {

using google::protobuf::Message;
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

std::optional<Error> Excess(std::string_view node,
                            const std::optional<Fault>& fault) {
  if (!fault) return std::nullopt;
  return Refuse(Error::CODE_LIMIT_EXCEEDED, node, *fault);
}

Error Unknown(std::string_view node, std::string field, std::string_view id) {
  if (id.starts_with(kDerivedMark)) {
    return Refuse(Error::CODE_NOT_OWNER, node,
                  {std::move(field),
                   "names a derived node, which the system that made it owns"});
  }
  if (auto fault = CheckId(id)) return Invalid(node, {field, fault->reason});
  return Refuse(
      Error::CODE_UNKNOWN_ID, node,
      {std::move(field), absl::StrCat("names no node: \"", id, "\"")});
}

std::string WhatWouldBeLost(absl::Span<const std::string> children) {
  const size_t others = children.size() - 1;
  return absl::StrCat("now holds \"", *absl::c_min_element(children), "\"",
                      others > 0 ? absl::StrCat(" and ", others, " more") : "",
                      ", which would be deleted with it");
}

void CopyUnknownFields(const Message& from, Message& to) {
  const auto& values = *from.GetReflection();
  const auto& unknown = values.GetUnknownFields(from);
  if (unknown.empty() && values.GetUnknownFields(to).empty()) return;
  values.MutableUnknownFields(&to)->Clear();
  values.MutableUnknownFields(&to)->MergeFrom(unknown);
}

// No mask can name a field that this release does not know, so a change to one
// could not be undone. Those of a message and its components stay as they were.
void KeepUnknownFields(const Message& old, Message& patched) {
  CopyUnknownFields(old, patched);
  const auto& values = *old.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  values.ListFields(patched, &fields);
  for (const auto* field : fields) {
    if (field->message_type() != nullptr && !field->is_repeated() &&
        values.HasField(old, field)) {
      CopyUnknownFields(values.GetMessage(old, field),
                        *values.MutableMessage(&patched, field));
    }
  }
}

// Returns `node` with its parent set, or cleared if `parent` is empty. The node
// is copied only if that changes it.
NodePtr UnderParent(const NodePtr& node, const std::string& parent) {
  if (node->parent() == parent && node->has_parent() == !parent.empty()) {
    return node;
  }
  const auto moved = std::make_shared<v1::Node>(*node);
  moved->set_parent(parent);
  if (parent.empty()) moved->clear_parent();
  return moved;
}

}  // namespace

Transaction::Transaction(const Scene& scene, const SceneUsage* usage,
                         Expander expander)
    : scene_(scene),
      usage_(usage),
      expander_(expander),
      resources_(scene.resources()),
      parameters_(scene.parameters()) {}

Transaction::Refusal Transaction::Stage(const Batch& batch) {
  return Stage(batch, [](absl::Span<const Effect>) { return Refusal(); });
}

Transaction::Refusal Transaction::Stage(const Batch& batch, Review review) {
  const size_t effect_count = effects_.size();
  ResourcesPtr resources = resources_;
  const ParametersPtr parameters = parameters_;
  undo_.clear();
  undo_.reserve(batch.size());
  overlay_.reserve(overlay_.size() + batch.size());
  warnings_.clear();
  created_ids_.clear();
  draft_resources_ = nullptr;
  batch_rewritten_ = 0;
  Refusal refusal;
  for (int index = 0; index < batch.size() && !refusal; ++index) {
    refusal = Stage(batch[index]);
    if (!refusal && usage_ != nullptr) {
      refusal = Excess("", usage_->CheckRewritten(batch_rewritten_));
    }
    if (refusal) refusal->set_edit_index(index);
  }
  if (!refusal && draft_resources_ != nullptr) {
    refusal = PutResources();
    for (int index = 0; refusal && index < batch.size(); ++index) {
      if (batch[index].has_configure()) refusal->set_edit_index(index);
    }
  }
  if (!refusal) {
    refusal = review(absl::MakeSpan(effects_).subspan(effect_count));
  }
  if (!refusal) {
    rewritten_ += batch_rewritten_;
    return std::nullopt;
  }
  TakeBack(effect_count, std::move(resources));
  if (usage_ != nullptr && parameters != parameters_) {
    usage_->Count(*parameters_, *parameters, growth_);
  }
  parameters_ = parameters;
  return refusal;
}

void Transaction::TakeBack(size_t effect_count, ResourcesPtr resources) {
  for (; !undo_.empty(); undo_.pop_back()) {
    auto& [id, old] = undo_.back();
    NodePtr& staged = overlay_[id];
    if (usage_ != nullptr) usage_->Count(staged.get(), old.get(), growth_);
    staged = std::move(old);
  }
  if (usage_ != nullptr && resources != resources_) {
    usage_->Count(*resources_, *resources, growth_);
  }
  resources_ = std::move(resources);
  effects_.resize(effect_count);
  depths_.clear();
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
      return Delete(edit.delete_());
    case v1::Edit::kConfigure:
      return Configure(edit.configure());
    case v1::Edit::kAttach:
      return Attach(edit.attach());
    case v1::Edit::kSetParameters:
      return SetParameters(edit.set_parameters());
    case v1::Edit::ACTION_NOT_SET:
      break;
    default:
      if (Draft draft(*this); expander_ != nullptr) {
        return expander_(edit, draft);
      }
  }
  return Invalid(
      "", {"action",
           "is required: set one, such as create, update, move or delete"});
}

Transaction::Refusal Transaction::Create(const v1::Node& node) {
  const std::string& id = node.id();
  if (auto fault = CheckNodeId(id)) return Invalid(id, *fault);
  if (Find(id) != nullptr) {
    return Refuse(Error::CODE_DUPLICATE_ID, id, {"id", "is already in use"});
  }
  const auto created = std::make_shared<v1::Node>(node);
  NormalizeBindings(*created);
  if (Refusal refusal = Bind(*created, nullptr)) return refusal;
  if (Refusal refusal = CheckPlace(*created)) return refusal;
  if (Refusal refusal = CheckDepth(node, nullptr)) return refusal;
  const KindId kind = *scene_.schema().KindOf(*created);
  if (scene_.RowCount(kind) + ++created_ > Handle::kMaxRows) {
    return Invalid(id, {"kind", "has as many nodes as a scene can hold"});
  }
  // Normalise the node as a move or an update does, so that those can be undone
  // exactly.
  if (node.parent().empty()) created->clear_parent();
  for (const auto& [slot, material] : node.slots()) {
    if (material.empty()) created->mutable_slots()->erase(slot);
  }
  staged_children_[node.parent()].insert(id);
  effects_.emplace_back(InsertNode{created});
  return Put(id, created);
}

Transaction::Refusal Transaction::Update(const v1::Edit::Update& update) {
  const std::string& id = update.node().id();
  const v1::Node* old = Find(id);
  if (old == nullptr) return Unknown(id, "id", id);
  if (auto fault = CheckListLimits(update, *old)) {
    return Refuse(Error::CODE_CONFLICT, id, *fault);
  }
  const auto node = std::make_shared<v1::Node>(*old);
  if (auto fault = Patch(update, *node)) return Invalid(id, *fault);
  KeepUnknownFields(*old, *node);
  if (old->disabled() && !node->disabled() &&
      !node->imported().faults().empty()) {
    node->mutable_imported()->clear_faults();
    if (node->imported().ByteSizeLong() == 0) node->clear_imported();
  }
  if (node->parent() != old->parent()) {
    return Invalid(id, {"parent", "cannot be updated: use a move"});
  }
  if (node->kind_case() != old->kind_case() ||
      node->custom().type() != old->custom().type()) {
    const Schema& schema = scene_.schema();
    return Invalid(
        id, {"kind", absl::StrCat("cannot change: this is a ",
                                  schema.kind(*schema.KindOf(*old)).name)});
  }
  if (Refusal refusal = CheckNotCleared(update.mask(), *old, *node)) {
    return refusal;
  }
  if (Refusal refusal = Bind(*node, old)) return refusal;
  if (Refusal refusal = CheckPlace(*node)) return refusal;
  effects_.emplace_back(ReplaceNode{node});
  return Put(id, node);
}

Transaction::Refusal Transaction::Attach(const v1::Node& components) {
  const std::string& id = components.id();
  const v1::Node* old = Find(id);
  if (old == nullptr) return Unknown(id, "id", id);
  const auto warn = [&](std::string_view type) {
    constexpr size_t kLongestEcho = 200;
    warnings_.push_back(
        {"component-replaced",
         {id},
         absl::StrCat(id, ": it had ",
                      type.size() > kLongestEcho ? "that extension" : type,
                      " already; that was replaced")});
  };
  v1::Edit::Update update;
  *update.mutable_node() = components;
  const Schema& schema = scene_.schema();
  const auto& values = *v1::Node::GetReflection();
  for (const ComponentType& type : schema.kind(*schema.KindOf(*old)).fields) {
    if (values.HasField(components, type.field) &&
        values.HasField(*old, type.field)) {
      update.mutable_mask()->add_paths(type.name());
      warn(type.name());
    }
  }
  for (const auto& [type, bytes] : components.extensions()) {
    if (old->extensions().contains(type)) warn(type);
  }
  return Update(update);
}

Transaction::Refusal Transaction::Move(const v1::Edit::Move& move) {
  const std::string& id = move.id();
  const NodePtr old = Staged(id);
  if (old == nullptr) return Unknown(id, "id", id);
  const NodePtr node =
      UnderParent(old, move.has_parent() ? move.parent() : old->parent());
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
    if (sibling == old.get() || sibling->parent() != node->parent()) {
      return Invalid(id, {"before", "must be another child of the parent"});
    }
  }
  if (node->parent() != old->parent()) {
    if (Refusal refusal = CheckDepth(*node, old.get())) return refusal;
    staged_children_[node->parent()].insert(id);
    depths_.clear();
  }
  effects_.emplace_back(MoveNode{node, move.before()});
  return Put(id, node);
}

Transaction::Refusal Transaction::Delete(const v1::Edit::Delete& request) {
  const std::string& id = request.id();
  if (Find(id) == nullptr) return Unknown(id, "id", id);
  if (const std::vector<std::string> children =
          request.only_if_empty() ? ChildrenOf(id) : std::vector<std::string>();
      !children.empty()) {
    return Refuse(Error::CODE_CONFLICT, id, {"", WhatWouldBeLost(children)});
  }
  std::vector<std::string> subtree = {id};
  for (size_t i = 0; i < subtree.size(); ++i) {
    Put(subtree[i], nullptr);
    absl::c_move(ChildrenOf(subtree[i]), std::back_inserter(subtree));
  }
  depths_.clear();
  effects_.emplace_back(EraseSubtree{id});
  return std::nullopt;
}

Transaction::Refusal Transaction::Configure(
    const v1::Edit::Configure& configure) {
  if (!configure.resources().parameters().empty() ||
      !configure.remove_parameters().empty() ||
      absl::c_linear_search(configure.mask().paths(), "parameters")) {
    return ConfigureParameters(configure);
  }
  for (const auto& [id, material] : configure.resources().materials()) {
    if (auto fault = CheckMaterial(id, material)) return Invalid("", *fault);
  }
  if (draft_resources_ == nullptr) {
    draft_resources_ = std::make_shared<v1::Resources>(*resources_);
  }
  std::optional<Fault> fault = Patch(configure, *draft_resources_);
  if (!fault) {
    fault = CheckResources(scene_.schema(), *draft_resources_, *resources_);
  }
  return fault ? Invalid("", *fault) : Refusal();
}

Transaction::Refusal Transaction::PutResources() {
  KeepUnknownFields(*resources_, *draft_resources_);
  effects_.emplace_back(ReplaceResources{draft_resources_});
  const ResourcesPtr old = std::exchange(resources_, draft_resources_);
  if (usage_ == nullptr) return std::nullopt;
  batch_rewritten_ += resources_->ByteSizeLong();
  return Excess("", usage_->Count(*old, *resources_, growth_));
}

Transaction::Refusal Transaction::CheckContent(const v1::Node& node,
                                               const v1::Node* old) const {
  const Schema& schema = scene_.schema();
  if (node.disabled() && schema.KindOf(node)) return std::nullopt;
  if (auto fault = CheckValues(schema, node, old)) {
    return Invalid(node.id(), *fault);
  }
  // A disabled node's old values are ignored. Otherwise an update that both
  // disables a node and places it could not be undone.
  if (old != nullptr && old->disabled()) old = nullptr;
  const std::optional<Fault> fault = CheckOwners(schema, node, old);
  return fault ? Refuse(Error::CODE_NOT_OWNER, node.id(), *fault) : Refusal();
}

Transaction::Refusal Transaction::CheckPlace(const v1::Node& node) const {
  const Schema& schema = scene_.schema();
  KindId parent_kind = Handle::Root().kind();
  if (!node.parent().empty()) {
    const v1::Node* parent = Find(node.parent());
    if (parent == nullptr) return Unknown(node.id(), "parent", node.parent());
    parent_kind = *schema.KindOf(*parent);
  }
  if (node.disabled()) return std::nullopt;
  if (auto fault = CheckParent(schema, parent_kind, *schema.KindOf(node))) {
    return Refuse(Error::CODE_WRONG_PARENT, node.id(), *fault);
  }
  return std::nullopt;
}

Transaction::Refusal Transaction::CheckDepth(const v1::Node& node,
                                             const v1::Node* old) const {
  if (usage_ == nullptr) return std::nullopt;
  int depth = DepthOf(node);
  if (old != nullptr && depth <= DepthOf(*old)) return std::nullopt;
  std::vector<std::string> generation;
  if (old != nullptr) generation = ChildrenOf(node.id());
  for (; !generation.empty(); ++depth) {
    for (const std::string& id : std::exchange(generation, {})) {
      absl::c_move(ChildrenOf(id), std::back_inserter(generation));
    }
  }
  return Excess(node.id(), usage_->CheckDepth(depth));
}

int Transaction::DepthOf(const v1::Node& node) const {
  int depth = 0;
  for (const v1::Node* above = Find(node.parent()); above != nullptr;
       above = Find(above->parent())) {
    if (const auto known = depths_.find(above->id()); known != depths_.end()) {
      depth += known->second;
      break;
    }
    ++depth;
  }
  depths_[node.parent()] = depth;
  return depth + 1;
}

bool Transaction::IsWithin(std::string_view id,
                           std::string_view ancestor) const {
  for (const v1::Node* node = Find(id); node != nullptr;
       node = Find(node->parent())) {
    if (node->id() == ancestor) return true;
  }
  return false;
}

const NodePtr& Transaction::Staged(std::string_view id) const {
  static const absl::NoDestructor<NodePtr> kNone;
  if (id.empty()) return *kNone;
  if (const auto staged = overlay_.find(id); staged != overlay_.end()) {
    return staged->second;
  }
  const std::optional<Handle> handle = scene_.Find(id);
  return handle && !scene_.derived(*handle) ? scene_.node(*handle) : *kNone;
}

std::vector<std::string> Transaction::ChildrenOf(const std::string& id) const {
  std::vector<std::string> children;
  const auto staged = staged_children_.find(id);
  if (staged != staged_children_.end()) {
    children.assign(staged->second.begin(), staged->second.end());
  }
  if (const std::optional<Handle> handle = scene_.Find(id)) {
    for (const Handle child : scene_.children(*handle)) {
      if (staged == staged_children_.end() ||
          !staged->second.contains(scene_.id(child))) {
        children.push_back(scene_.id(child));
      }
    }
  }
  std::erase_if(children, [&](const std::string& child) {
    const v1::Node* node = Find(child);
    return node == nullptr || node->parent() != id;
  });
  return children;
}

Transaction::Refusal Transaction::Put(const std::string& id, NodePtr node) {
  const auto [entry, is_first] = overlay_.try_emplace(id);
  if (const auto handle = is_first ? scene_.Find(id) : std::nullopt) {
    entry->second = scene_.node(*handle);
  }
  undo_.emplace_back(id, std::exchange(entry->second, std::move(node)));
  if (usage_ == nullptr) return std::nullopt;
  const v1::Node* const staged = entry->second.get();
  if (staged != nullptr) batch_rewritten_ += staged->ByteSizeLong();
  const std::optional<Fault> fault =
      usage_->Count(undo_.back().second.get(), staged, growth_);
  return Excess(id, fault ? fault : usage_->CheckRewritten(batch_rewritten_));
}

Transaction::Refusal Transaction::Draft::NoSuchNode(const std::string& id,
                                                    std::string field) {
  return Unknown(id, std::move(field), id);
}

}  // namespace lintel
