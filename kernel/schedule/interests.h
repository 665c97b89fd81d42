#ifndef LINTEL_KERNEL_SCHEDULE_INTERESTS_H_
#define LINTEL_KERNEL_SCHEDULE_INTERESTS_H_

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "kernel/geometry/box_index.h"
#include "kernel/scene/component.h"
#include "kernel/scene/handle.h"

namespace lintel {

// A question that a system asked while it built a node.
struct Interest {
  friend bool operator==(const Interest&, const Interest&) = default;

  ComponentId component;
  // Of the parent whose children were searched, or of the node asked for.
  uint64_t key;
  // Absent for a question by id.
  std::optional<Box> box;
};

// The questions that one system last asked for each node, indexed so that a
// change finds the nodes whose answers it may alter.
class Interests {
 public:
  void Replace(Handle node, std::vector<Interest> interests);

  bool empty() const { return by_place_.empty() && by_name_.empty(); }

  // Each node with a search that `change` touches; some repeatedly.
  void AppendSearchers(const Interest& change,
                       std::vector<Handle>& nodes) const;
  // The nodes that asked for this component of the node with this key.
  std::vector<Handle> AskedFor(ComponentId component, uint64_t key) const;

 private:
  using Subject = std::pair<ComponentId, uint64_t>;

  SharedNodeTable<std::vector<Interest>> by_node_;
  SharedMap<Subject, CopyOnWrite<BoxIndex>> by_place_;
  SharedMap<Subject, absl::flat_hash_set<Handle>> by_name_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_INTERESTS_H_
