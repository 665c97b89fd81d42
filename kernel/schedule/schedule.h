#ifndef LINTEL_KERNEL_SCHEDULE_SCHEDULE_H_
#define LINTEL_KERNEL_SCHEDULE_SCHEDULE_H_

#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "kernel/scene/schema.h"
#include "kernel/schedule/access.h"

namespace lintel {

class System;

// The dependency graph of an engine's systems, as plain data. Systems are
// numbered as the engine lists them.
//
// A system runs after every system that writes what it reads. An Own read
// depends only on writers for the kinds of the system's query, and a Named read
// on writers for the kinds in `seen`. Any other read depends on every writer.
struct Schedule {
  // The schedule's entry for one system.
  struct Step {
    // The kinds that the system runs on.
    std::vector<KindId> kinds;
    // The query's conditions, less those that `kinds` already ensures.
    std::vector<SystemCard::Requirement> requirements;
    // For each kind, true if the system may read its derived components with
    // Named.
    std::vector<bool> seen;
    std::vector<size_t> predecessors;
    std::vector<size_t> successors;
  };

  // Builds the graph. Fails, naming the systems, if they form a cycle or two of
  // them write one component on one kind.
  static absl::StatusOr<Schedule> Derive(const Schema& schema,
                                         absl::Span<const System> systems);

  std::vector<Step> steps;
  // The indices of all systems, each after its predecessors.
  std::vector<size_t> order;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SCHEDULE_H_
