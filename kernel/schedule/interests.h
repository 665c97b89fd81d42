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

// A lookup, by id or by box, that a system made while it built a node.
struct Interest {
  friend bool operator==(const Interest&, const Interest&) = default;

  ComponentId component;
  // KeyOf the id that was looked up, or of the parent whose children were
  // searched.
  uint64_t key;
  // The box that was searched, or nothing for a lookup by id.
  std::optional<Box> box;
};

// Holds the lookups that one system last made for each node, indexed so that a
// change finds the nodes whose results it may alter.
class Interests {
 public:
  void Replace(Handle node, std::vector<Interest> interests);

  bool empty() const { return by_place_.empty() && by_name_.empty(); }

  // Appends each node that searched a box which touches that of `change`. A
  // node may be appended more than once.
  void AppendSearchers(const Interest& change,
                       std::vector<Handle>& nodes) const;
  // Returns the nodes that looked up `component` on the node with this key.
  std::vector<Handle> AskedFor(ComponentId component, uint64_t key) const;

 private:
  using Subject = std::pair<ComponentId, uint64_t>;

  SharedNodeTable<std::vector<Interest>> by_node_;
  SharedMap<Subject, CopyOnWrite<BoxIndex>> by_place_;
  SharedMap<Subject, absl::flat_hash_set<Handle>> by_name_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_INTERESTS_H_
