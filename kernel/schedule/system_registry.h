#ifndef LINTEL_KERNEL_SCHEDULE_SYSTEM_REGISTRY_H_
#define LINTEL_KERNEL_SCHEDULE_SYSTEM_REGISTRY_H_

#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "kernel/schedule/system.h"

namespace lintel {

// Holds systems by name. The order of insertion is kept, but has no effect on
// results.
class SystemRegistry {
 public:
  // Fails if the name is taken.
  absl::Status Add(System system);

  // Returns the system with this name, or null if there is none.
  const System* Get(std::string_view name) const;
  bool Has(std::string_view name) const { return Get(name) != nullptr; }

  // Returns the systems in order of insertion.
  absl::Span<const System> List() const { return systems_; }

 private:
  std::vector<System> systems_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_SYSTEM_REGISTRY_H_
