#ifndef LINTEL_KERNEL_SCHEDULE_INTERESTS_H_
#define LINTEL_KERNEL_SCHEDULE_INTERESTS_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "kernel/geometry/box_index.h"
#include "kernel/scene/component.h"
#include "kernel/scene/handle.h"

namespace lintel {

// A question that a system asked while it built a node.
struct Interest {
  // The box of a question by id, which has no place.
  static constexpr Box kAnywhere = {{0, 0}, {0, 0}};

  friend bool operator==(const Interest&, const Interest&) = default;

  ComponentId component;
  // Of the parent whose children were searched, or of the node asked for.
  uint64_t key;
  Box box;
};

// The questions that one system last asked for each node, indexed so that a
// change finds the nodes whose answers it may alter.
class Interests {
 public:
  void Replace(Handle node, std::vector<Interest> interests);

  // Visits each node with an interest that `change` touches; some repeatedly.
  void ForEachAffected(const Interest& change,
                       absl::FunctionRef<void(Handle)> visit) const;

 private:
  NodeTable<std::vector<Interest>> by_node_;
  absl::flat_hash_map<std::pair<ComponentId, uint64_t>, BoxIndex> by_place_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_INTERESTS_H_
