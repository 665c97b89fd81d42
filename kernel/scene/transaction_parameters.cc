// The part of Transaction that changes parameters, and keeps bound fields at
// their values. Each edit does so at once, so the next sees a valid scene, and
// the inverses of the edits can be applied one by one.

#include <algorithm>
#include <memory>
#include <utility>

#include "kernel/scene/bindings.h"
#include "kernel/scene/expression.h"
#include "kernel/scene/parameters.h"
#include "kernel/scene/transaction.h"

namespace lintel {
namespace {

// Evaluating takes far longer than copying, so an expression counts as this
// many times its size toward the limit on the bytes that a batch rewrites.
constexpr size_t kWeightOfExpressions = 32;

size_t CostOfEvaluating(const v1::Node& node) {
  size_t cost = 0;
  for (const auto& [path, expression] : node.bindings()) {
    cost += path.size() + kWeightOfExpressions * expression.size();
  }
  return cost;
}

size_t CostOfResolving(const v1::Parameters& parameters) {
  size_t bytes = 0;
  for (const auto& [name, parameter] : parameters.by_name()) {
    bytes += name.size() + parameter.expression().size();
  }
  return parameters.ByteSizeLong() + kWeightOfExpressions * bytes;
}

Transaction::Refusal RefusalFor(const std::optional<Fault>& fault,
                                v1::EditError::Code code,
                                std::string_view node) {
  if (!fault) return std::nullopt;
  v1::EditError error;
  error.set_code(code);
  error.set_node(node);
  error.set_field(fault->field);
  error.set_reason(fault->reason);
  return error;
}

// Takes all that concerns parameters out of `configure`, and makes those
// changes to `parameters`.
void TakeParameters(v1::Edit::Configure& configure,
                    v1::Parameters& parameters) {
  auto& by_name = *parameters.mutable_by_name();
  auto& paths = *configure.mutable_mask()->mutable_paths();
  const auto masked = std::remove(paths.begin(), paths.end(), "parameters");
  if (masked != paths.end()) by_name.clear();
  paths.erase(masked, paths.end());
  for (const std::string& name : configure.remove_parameters()) {
    by_name.erase(name);
  }
  for (const auto& [name, parameter] : configure.resources().parameters()) {
    by_name[name] = parameter;
  }
  configure.clear_remove_parameters();
  configure.mutable_resources()->clear_parameters();
  if (paths.empty()) configure.clear_mask();
  if (configure.resources().ByteSizeLong() == 0) configure.clear_resources();
}

}  // namespace

Transaction::Refusal Transaction::SetParameters(
    const v1::Edit::SetParameters& request) {
  v1::Parameters parameters = *parameters_;
  if (Refusal refusal = SetValues(request, parameters)) return refusal;
  return PutParameters(std::move(parameters));
}

Transaction::Refusal Transaction::ConfigureParameters(
    const v1::Edit::Configure& configure) {
  v1::Edit::Configure rest = configure;
  v1::Parameters parameters = *parameters_;
  TakeParameters(rest, parameters);
  if (Refusal refusal = PutParameters(std::move(parameters))) return refusal;
  return rest.ByteSizeLong() > 0 ? Configure(rest) : Refusal();
}

Transaction::Refusal Transaction::PutParameters(v1::Parameters parameters) {
  constexpr auto kExcess = v1::EditError::CODE_LIMIT_EXCEEDED;
  if (Refusal refusal = ResolveParameters(parameters, *parameters_)) {
    return refusal;
  }
  batch_rewritten_ += CostOfResolving(parameters);
  const ParametersPtr old = std::exchange(
      parameters_, std::make_shared<v1::Parameters>(std::move(parameters)));
  effects_.emplace_back(ReplaceParameters{parameters_});
  Refusal refusal;
  if (usage_ != nullptr) {
    refusal =
        RefusalFor(usage_->Count(*old, *parameters_, growth_), kExcess, "");
  }
  for (const std::string& id :
       NodesBoundTo(NamesOfChanged(*old, *parameters_))) {
    if (!refusal) refusal = FollowParameters(id);
    if (!refusal && usage_ != nullptr) {
      refusal =
          RefusalFor(usage_->CheckRewritten(batch_rewritten_), kExcess, id);
    }
  }
  return refusal;
}

std::vector<std::string> Transaction::NodesBoundTo(
    absl::Span<const std::string> names) const {
  absl::flat_hash_set<std::string_view> found;
  for (const std::string& name : names) {
    for (const Handle node : scene_.NodesBoundTo(name)) {
      found.insert(scene_.id(node));
    }
    if (const auto staged = staged_bound_.find(name);
        staged != staged_bound_.end()) {
      found.insert(staged->second.begin(), staged->second.end());
    }
  }
  std::vector<std::string> ids(found.begin(), found.end());
  std::ranges::sort(ids);
  return ids;
}

Transaction::Refusal Transaction::FollowParameters(const std::string& id) {
  const NodePtr old = Staged(id);
  if (old == nullptr || !FollowsBindings(*old)) return std::nullopt;
  batch_rewritten_ += CostOfEvaluating(*old);
  BoundValues values;
  if (Refusal refusal = values.Evaluate(*old, *parameters_)) return refusal;
  if (values.AreIn(*old)) return std::nullopt;
  const auto node = std::make_shared<v1::Node>(*old);
  Refusal refusal = values.WriteTo(*node);
  if (refusal) return refusal;
  // A client may not change the transform of a node that is in motion, but the
  // node's bindings may. So the node is checked as if it had not changed.
  refusal = CheckContent(*node, old->disabled() ? old.get() : node.get());
  if (!refusal) refusal = CheckPlace(*node);
  if (!refusal) {
    effects_.emplace_back(ReplaceNode{node, /*follows_parameters=*/true});
    refusal = Put(id, node);
  }
  if (!refusal) return std::nullopt;
  const std::string note = NoteOnBindings(*node, refusal->field());
  *refusal->mutable_reason() += note.empty() ? NoteOnBindings(*node, "") : note;
  return refusal;
}

Transaction::Refusal Transaction::Bind(v1::Node& node, const v1::Node* old) {
  if (!FollowsBindings(node)) return CheckContent(node, old);
  batch_rewritten_ += CostOfEvaluating(node);
  BoundValues values;
  Refusal refusal = values.Evaluate(node, *parameters_);
  if (!refusal && old != nullptr) refusal = values.CheckNotSet(*old, node);
  if (!refusal) refusal = values.WriteTo(node);
  if (refusal) return refusal;
  for (const auto& [path, expression] : node.bindings()) {
    for (const std::string_view name : NamesIn(expression)) {
      staged_bound_[name].insert(node.id());
    }
  }
  refusal = CheckContent(node, old);
  if (refusal) {
    *refusal->mutable_reason() += NoteOnBindings(node, refusal->field());
  }
  return refusal;
}

}  // namespace lintel
