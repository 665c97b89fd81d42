#ifndef LINTEL_SYSTEMS_COMMON_NODE_VIEW_H_
#define LINTEL_SYSTEMS_COMMON_NODE_VIEW_H_

#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "kernel/scene/derived.h"
#include "kernel/scene/scene.h"

namespace lintel {

// One node of a snapshot, as its kind sees it when it is asked for quantities
// or a symbol. For a copy in an array, it is the node that was copied.
class NodeView {
 public:
  // `left_out` holds the nodes that an export's options exclude. The first
  // three arguments must outlive the view.
  NodeView(const Scene& scene, const DerivedStore& derived,
           const absl::flat_hash_set<Handle>& left_out, Handle node)
      : scene_(scene), derived_(derived), left_out_(left_out), node_(node) {}

  const v1::Node& authored() const { return *scene_.node(node_); }

  // True if the node itself is hidden, or is left out of the export.
  bool hidden() const {
    return authored().hidden() || left_out_.contains(node_);
  }

  // Returns null if the node has no such component.
  template <Component T>
  const T* Get() const {
    return ComponentOf<T>(scene_, derived_, node_);
  }

  // Returns the node with that id, which must exist.
  NodeView Named(std::string_view id) const {
    return {scene_, derived_, left_out_, *scene_.Find(id)};
  }

  // Returns the children that have a `T`, in order.
  template <Derived T>
  std::vector<NodeView> ChildrenWith() const {
    std::vector<NodeView> children;
    scene_.ForEachChild(node_, [&](Handle child) {
      if (derived_.Get<T>(child) != nullptr) {
        children.emplace_back(scene_, derived_, left_out_, child);
      }
    });
    return children;
  }

 private:
  const Scene& scene_;
  const DerivedStore& derived_;
  const absl::flat_hash_set<Handle>& left_out_;
  const Handle node_;
};

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_NODE_VIEW_H_
