#include "systems/wall/edits/bound_walls.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"

namespace lintel::plan {
namespace {

// Returns an empty string if the field is not bound.
std::string_view ExpressionAt(const v1::Node& node, std::string_view path) {
  const auto found = node.bindings().find(path);
  return found != node.bindings().end() ? std::string_view(found->second) : "";
}

Refusal RefuseAsBound(const v1::Node& wall, std::string_view path,
                      std::string_view action) {
  Refusal refusal =
      Invalid(wall.id(), path,
              absl::StrCat("is bound to \"", ExpressionAt(wall, path),
                           "\": unbind it to ", action, " the wall"));
  refusal->set_code(v1::EditError::CODE_NOT_OWNER);
  return refusal;
}

}  // namespace

Refusal CheckBindingsForSplit(const v1::Node& wall) {
  for (const auto& [start, end] : {std::pair("wall.start.x", "wall.end.x"),
                                   std::pair("wall.start.z", "wall.end.z")}) {
    if (ExpressionAt(wall, start) == ExpressionAt(wall, end)) continue;
    return RefuseAsBound(wall, ExpressionAt(wall, end).empty() ? start : end,
                         "split");
  }
  if (ExpressionAt(wall, "wall.bulge").empty()) return std::nullopt;
  return RefuseAsBound(wall, "wall.bulge", "split");
}

Refusal CheckBindingsForMerge(const v1::Node& kept, const v1::Node& other) {
  // The map has no order, so the first path is found by comparing.
  std::string_view first_lost;
  for (const auto& [path, expression] : other.bindings()) {
    if (ExpressionAt(kept, path) != expression &&
        (first_lost.empty() || path < first_lost)) {
      first_lost = path;
    }
  }
  return first_lost.empty() ? Refusal()
                            : RefuseAsBound(other, first_lost, "merge");
}

}  // namespace lintel::plan
