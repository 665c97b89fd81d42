#include <algorithm>

#include "absl/strings/str_cat.h"
#include "kernel/scene/transaction.h"

namespace lintel {

std::vector<const v1::Node*> Transaction::Draft::ChildrenOf(
    const std::string& id) const {
  std::vector<const v1::Node*> children;
  for (const std::string& child : transaction_.ChildrenOf(id)) {
    children.push_back(Find(child));
  }
  // Listing children takes time too, so it counts toward the limit on what a
  // batch rewrites.
  constexpr size_t kBytesForALook = 16;
  transaction_.batch_rewritten_ += kBytesForALook * children.size();
  std::ranges::sort(children, {}, &v1::Node::id);
  return children;
}

const v1::Resources& Transaction::Draft::resources() const {
  return transaction_.draft_resources_ ? *transaction_.draft_resources_
                                       : *transaction_.resources_;
}

// The numbers start at the size of the scene, so the first is seldom taken.
std::string Transaction::Draft::FreeId(
    std::string_view stem,
    std::initializer_list<std::string_view> suffixes) const {
  for (size_t number = transaction_.scene_.size() + transaction_.created_;;
       ++number) {
    std::string id = absl::StrCat(stem, "_", number);
    const auto is_taken = [&](std::string_view suffix) {
      return Find(absl::StrCat(id, suffix));
    };
    if (!is_taken("") && std::ranges::none_of(suffixes, is_taken)) return id;
  }
}

Transaction::Refusal Transaction::Draft::Create(const v1::Node& node) {
  transaction_.created_ids_.push_back(node.id());
  return transaction_.Create(node);
}

}  // namespace lintel
