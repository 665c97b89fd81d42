#ifndef LINTEL_SERVER_SYNC_OUTLINE_H_
#define LINTEL_SERVER_SYNC_OUTLINE_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernel/scene/scene.h"
#include "kernel/scene/transaction.h"

namespace lintel {

// A scene's authored nodes by id. It shares them.
class Outline {
 public:
  Outline() = default;
  explicit Outline(const Scene& scene);

  // After its parent, and the siblings that come before it.
  void Add(NodePtr node);

  // Null if there is none.
  NodePtr Find(std::string_view id) const;
  // Each before its children.
  const std::vector<NodePtr>& nodes() const { return nodes_; }
  // The ids of the children of a node, or of "", in order.
  absl::Span<const std::string_view> ChildrenOf(std::string_view id) const;

  ResourcesPtr resources;

 private:
  std::vector<NodePtr> nodes_;
  absl::flat_hash_map<std::string_view, size_t> places_;
  absl::flat_hash_map<std::string_view, std::vector<std::string_view>>
      children_;
};

// Whether they are the same, bit for bit.
bool Identical(const google::protobuf::Message& a,
               const google::protobuf::Message& b);

// The edits that turn one scene into the other, with as few moves as can be. A
// node whose kind differs is made anew.
Batch EditsBetween(const Outline& from, const Outline& to);

}  // namespace lintel

#endif  // LINTEL_SERVER_SYNC_OUTLINE_H_
