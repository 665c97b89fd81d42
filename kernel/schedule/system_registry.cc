#include "kernel/schedule/system_registry.h"

#include <utility>

#include "absl/strings/str_cat.h"

namespace lintel {

absl::Status SystemRegistry::Add(System system) {
  if (Has(system.card().name)) {
    return absl::AlreadyExistsError(
        absl::StrCat("two systems are named ", system.card().name));
  }
  systems_.push_back(std::move(system));
  return absl::OkStatus();
}

const System* SystemRegistry::Get(std::string_view name) const {
  for (const System& system : systems_) {
    if (system.card().name == name) return &system;
  }
  return nullptr;
}

}  // namespace lintel
