#include "analysis/scope.h"

#include <ranges>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "wire/status_macros.h"

namespace lintel {

namespace {

constexpr size_t kLongestEcho = 200;

absl::Status NoSuchLevel(std::string_view id, const Model& model) {
  constexpr size_t kMostListed = 12;
  std::vector<std::string_view> known;
  for (const ModelNode& node : model.nodes) {
    if (node.traits->category == Traits::Class::kStorey &&
        known.size() < kMostListed) {
      known.push_back(node.authored->id());
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat("levels: no level has the id \"", id.substr(0, kLongestEcho),
                   "\"; the first are ", absl::StrJoin(known, ", ")));
}

}  // namespace

absl::StatusOr<Scope> Scope::Of(const v1::Scope& scope, const Model& model) {
  const World& world = model.snapshot->world();
  Scope result(world);
  for (const std::string& kind : scope.omit()) {
    RETURN_IF_ERROR(result.Omit(kind));
  }
  for (const std::string& id : scope.levels()) {
    const std::optional<Handle> level = world.scene().Find(id);
    if (!level ||
        ModelNode::TraitsOf(world, *level).category != Traits::Class::kStorey) {
      return NoSuchLevel(id, model);
    }
    result.levels_.insert(*level);
  }
  return result;
}

// Adds a kind to those omitted. Its name may be plural, such as "walls".
absl::Status Scope::Omit(std::string_view kind) {
  const Schema& schema = world_.scene().schema();
  std::vector<std::string_view> known;
  for (size_t each = 1; each < schema.kind_count(); ++each) {
    known.push_back(schema.kind(each).name);
    if (known.back() == kind || known.back() == absl::StripSuffix(kind, "s")) {
      omitted_.insert(known.back());
      return absl::OkStatus();
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat("omit: \"", kind.substr(0, kLongestEcho),
                   "\" is no kind; there are ", absl::StrJoin(known, ", ")));
}

bool Scope::Includes(Handle node) const {
  bool on_level = levels_.empty();
  bool inherits = true;
  for (; node != Handle::Root(); node = world_.scene().parent(node)) {
    const KindId kind = ModelNode::KindOf(world_, node);
    const Traits& traits = ModelNode::TraitsOf(world_, node);
    if (inherits &&
        (omitted_.contains(world_.scene().schema().kind(kind).name) ||
         omitted_.contains(traits.name))) {
      return false;
    }
    inherits = inherits && traits.category != Traits::Class::kFurnishing;
    on_level = on_level || levels_.contains(node);
  }
  return on_level;
}

absl::StatusOr<Model> Restrict(const v1::Scope& scope, Model model) {
  if (scope.levels().empty() && scope.omit().empty()) return model;
  ASSIGN_OR_RETURN(const Scope wanted, Scope::Of(scope, model));
  std::vector nodes(model.nodes.begin(), model.nodes.end());
  absl::flat_hash_set<Handle> carriers;
  for (ModelNode& node : std::views::reverse(nodes)) {
    if (!wanted.Includes(node.handle)) {
      node.MakeCarrier();
      node.left_out = !carriers.contains(node.handle);
    }
    if (node.left_out) {
      model.left_out.insert(node.handle);
    } else {
      carriers.insert(node.parent);
    }
  }
  model.SetNodes(std::move(nodes));
  model.omits_rooms = wanted.omits_rooms();
  return model;
}

}  // namespace lintel
