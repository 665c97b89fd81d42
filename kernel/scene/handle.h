#ifndef LINTEL_KERNEL_SCENE_HANDLE_H_
#define LINTEL_KERNEL_SCENE_HANDLE_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "kernel/scene/copy_on_write.h"

namespace lintel {

// Identifies a kind of node, such as wall, by its position in the Schema.
using KindId = uint8_t;

// Names a node of one scene for as long as it exists: its kind, and its row
// among the nodes of that kind. Handles depend on the order of edits, so no
// result may depend on them.
class Handle {
 public:
  static constexpr uint32_t kMaxRows = 1 << 24;

  // Returns the handle of the scene itself, which is the parent of the top
  // nodes and the owner of the resources.
  static constexpr Handle Root() { return {}; }
  static constexpr Handle FromBits(uint32_t bits) {
    return {static_cast<KindId>(bits), bits >> 8};
  }

  constexpr Handle() = default;
  constexpr Handle(KindId kind, uint32_t row) : bits_(row << 8 | kind) {}

  KindId kind() const { return static_cast<KindId>(bits_); }
  uint32_t row() const { return bits_ >> 8; }
  uint32_t bits() const { return bits_; }

  friend auto operator<=>(Handle, Handle) = default;
  template <typename H>
  friend H AbslHashValue(H state, Handle handle) {
    return H::combine(std::move(state), handle.bits_);
  }

 private:
  uint32_t bits_ = 0;
};

// Holds a value for each node, in one dense array per kind.
template <typename T, typename Rows = std::vector<T>>
class NodeTable {
 public:
  // Returns the node's value. Grows the table if need be, which may invalidate
  // references to the other values of that kind.
  T& operator[](Handle node) {
    if (node.kind() >= rows_.size()) rows_.resize(node.kind() + 1);
    Rows& rows = rows_[node.kind()];
    if (node.row() >= rows.size()) rows.resize(node.row() + 1);
    return rows[node.row()];
  }

  // Returns the node's value. The table must already reach the node's row.
  const T& operator[](Handle node) const {
    return rows_[node.kind()][node.row()];
  }

  // Returns the node's value, or null if the table does not reach its row.
  const T* Find(Handle node) const {
    const bool reached =
        node.kind() < rows_.size() && node.row() < rows_[node.kind()].size();
    return reached ? &(*this)[node] : nullptr;
  }

 private:
  std::vector<Rows> rows_;
};

// A NodeTable whose copies share their content; see copy_on_write.h.
template <typename T>
using SharedNodeTable = NodeTable<T, SharedArray<T>>;

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_HANDLE_H_
