#include "formats/scope.h"

#include <algorithm>
#include <ranges>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"

namespace lintel {
namespace {

using Names = absl::flat_hash_set<std::string_view>;

// A kind may be named in the plural.
absl::StatusOr<Names> KindsOf(const v1::Scope& scope, const Schema& schema) {
  std::vector<std::string_view> known;
  for (size_t kind = 1; kind < schema.kind_count(); ++kind) {
    known.push_back(schema.kind(kind).name);
  }
  Names kinds;
  for (const std::string& name : scope.omit()) {
    const auto kind = std::ranges::find_if(known, [&](std::string_view each) {
      return each == name || each == absl::StripSuffix(name, "s");
    });
    if (kind == known.end()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "omit: \"", name.substr(0, 200), "\" is no kind; there are ",
          absl::StrJoin(known, ", ")));
    }
    kinds.insert(*kind);
  }
  return kinds;
}

absl::Status CheckLevels(const v1::Scope& scope, const Model& model) {
  std::vector<std::string_view> known;
  for (const ModelNode& node : model.nodes) {
    if (node.kind == "level") known.push_back(node.authored->id());
  }
  const Names levels(known.begin(), known.end());
  for (const std::string& id : scope.levels()) {
    if (levels.contains(id)) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "levels: no level has the id \"", id.substr(0, 200),
        "\"; the first are ",
        absl::StrJoin(absl::MakeSpan(known).subspan(0, 12), ", ")));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Restrict(const v1::Scope& scope, Model& model) {
  const absl::StatusOr<Names> kinds = KindsOf(scope, model.engine->schema);
  absl::Status status = kinds.ok() ? CheckLevels(scope, model) : kinds.status();
  if (!status.ok()) return status;
  model.omits_rooms = kinds->contains("room");
  const Names levels(scope.levels().begin(), scope.levels().end());

  struct Place {
    bool on_level = false;
    bool omitted = false;
    bool needed = false;
  };
  NodeTable<Place> places;
  places[Handle::Root()].on_level = levels.empty();
  for (const ModelNode& node : model.nodes) {
    const Place above = places[node.parent];
    places[node.handle] = {
        above.on_level || levels.contains(node.authored->id()),
        kinds->contains(node.kind) || (above.omitted && node.kind != "item")};
  }
  for (ModelNode& node : std::views::reverse(model.nodes)) {
    const Place place = places[node.handle];
    const bool wanted = place.on_level && !place.omitted;
    if (!wanted) node.MakeCarrier();
    node.left_out = !wanted && !place.needed;
    places[node.parent].needed |= !node.left_out;
  }
  return status;
}

}  // namespace lintel
