#ifndef LINTEL_KERNEL_GEOMETRY_BOX_TREE_H_
#define LINTEL_KERNEL_GEOMETRY_BOX_TREE_H_

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "kernel/geometry/box3.h"

namespace lintel {

// A hierarchy over boxes in space that do not change. Thread-safe.
class BoxTree {
 public:
  explicit BoxTree(absl::Span<const Box3> boxes);

  // Calls `visit` with the index of each box that touches `region`, roughly
  // from the greatest z to the least. `visit` may shrink `region`, or empty it
  // to end the search.
  template <typename Visit>
  void Query(const Box3& region, Visit visit) const {
    for (uint32_t i = 0; i < nodes_.size() && !region.empty();) {
      const Node& node = nodes_[i];
      if (!node.bounds.Touches(region)) {
        i = node.next;
      } else if (node.next == ++i) {
        visit(node.box);
      }
    }
  }

 private:
  // Nodes are stored depth first. A leaf holds one box.
  struct Node {
    Box3 bounds;
    // The first node that is not beneath this one.
    uint32_t next;
    uint32_t box;
  };

  void Build(absl::Span<const Box3> boxes, absl::Span<uint32_t> indices);

  std::vector<Node> nodes_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_BOX_TREE_H_
