// The part of Scene that keeps the index from parameters to their nodes.

#include <algorithm>

#include "absl/base/no_destructor.h"
#include "kernel/scene/expression.h"
#include "kernel/scene/scene.h"

namespace lintel {
namespace {

bool HaveSameBindings(const v1::Node& a, const v1::Node& b) {
  return a.bindings().size() == b.bindings().size() &&
         std::ranges::all_of(a.bindings(), [&](const auto& binding) {
           const auto other = b.bindings().find(binding.first);
           return other != b.bindings().end() &&
                  other->second == binding.second;
         });
}

absl::flat_hash_set<std::string_view> ParametersOf(const v1::Node& node) {
  absl::flat_hash_set<std::string_view> names;
  for (const auto& [path, expression] : node.bindings()) {
    for (const std::string_view name : NamesIn(expression)) names.insert(name);
  }
  return names;
}

}  // namespace

const absl::flat_hash_set<Handle>& Scene::NodesBoundTo(
    std::string_view parameter) const {
  static const absl::NoDestructor<absl::flat_hash_set<Handle>> kNoNodes;
  const auto* const nodes = bound_.Find(parameter);
  return nodes != nullptr ? **nodes : *kNoNodes;
}

void Scene::IndexBindings(Handle node, const v1::Node& before,
                          const v1::Node& after) {
  if (HaveSameBindings(before, after)) return;
  absl::flat_hash_set<std::string_view> dropped = ParametersOf(before);
  for (const std::string_view name : ParametersOf(after)) {
    if (dropped.erase(name) == 0) {
      bound_[std::string(name)].Mutable().insert(node);
    }
  }
  for (const std::string_view name : dropped) {
    const std::string key(name);
    absl::flat_hash_set<Handle>& nodes = bound_[key].Mutable();
    nodes.erase(node);
    if (nodes.empty()) bound_.Erase(key);
  }
}

}  // namespace lintel
