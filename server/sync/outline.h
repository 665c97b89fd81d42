#ifndef LINTEL_SERVER_SYNC_OUTLINE_H_
#define LINTEL_SERVER_SYNC_OUTLINE_H_

#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "kernel/scene/scene.h"
#include "kernel/scene/transaction.h"

namespace lintel {

// A scene's authored nodes and resources, indexed by id and by parent so that
// two scenes can be compared. The nodes are shared with the scene, not copied.
class Outline {
 public:
  Outline() = default;
  explicit Outline(const Scene& scene);

  // Appends a node. Its parent and its earlier siblings must have been added.
  void Add(NodePtr node);

  // Returns the node with this id, or null if there is none.
  NodePtr Find(std::string_view id) const;
  // Returns all the nodes, with parents before their children.
  const std::vector<NodePtr>& nodes() const { return nodes_; }
  // Returns the ids of a node's children in order, or of the roots for "".
  absl::Span<const std::string_view> ChildrenOf(std::string_view id) const;

  // Unlike a scene's, these include the parameters, as a file's do.
  ResourcesPtr resources;

 private:
  std::vector<NodePtr> nodes_;
  absl::flat_hash_map<std::string_view, size_t> places_;
  absl::flat_hash_map<std::string_view, std::vector<std::string_view>>
      children_;
};

// True if the two messages serialise to the same bytes.
bool Identical(const google::protobuf::Message& a,
               const google::protobuf::Message& b);

// Returns the edits that turn `from` into `to`, with the fewest moves of nodes.
// A node whose kind differs is deleted and created again, and so are its
// descendants.
Batch EditsBetween(const Outline& from, const Outline& to);

}  // namespace lintel

#endif  // LINTEL_SERVER_SYNC_OUTLINE_H_
