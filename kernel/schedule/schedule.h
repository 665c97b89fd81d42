#ifndef LINTEL_KERNEL_SCHEDULE_SCHEDULE_H_
#define LINTEL_KERNEL_SCHEDULE_SCHEDULE_H_

#include <vector>

#include "absl/status/statusor.h"
#include "kernel/scene/schema.h"
#include "kernel/schedule/access.h"

namespace lintel {

class SystemRegistry;

// The dependency graph of a registry's systems, as plain data. Systems are
// numbered as the registry lists them.
//
// A system runs after every system that writes what it reads. Its own
// components are read on the kinds of its query alone; other nodes' on any
// kind that it sees.
struct Schedule {
  struct Step {
    // Those of its query.
    std::vector<KindId> kinds;
    // Those that the kinds alone do not settle.
    std::vector<SystemCard::Requirement> requirements;
    // By kind: whether it finds derived components there by name.
    std::vector<bool> seen;
    std::vector<size_t> predecessors;
    std::vector<size_t> successors;
  };

  // Refuses a cycle, and two writers of one component on one kind, by name.
  static absl::StatusOr<Schedule> Derive(const Schema& schema,
                                         const SystemRegistry& registry);

  std::vector<Step> steps;
  // Every system after its predecessors.
  std::vector<size_t> order;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SCHEDULE_H_
