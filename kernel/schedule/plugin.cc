#include "kernel/schedule/plugin.h"

namespace lintel {

void Plugin::Include(const Plugin& other) {
  const auto append = [](const auto& from, auto& to) {
    to.insert(to.end(), from.begin(), from.end());
  };
  append(other.declarations_, declarations_);
  append(other.slots_, slots_);
  append(other.traits_, traits_);
  append(other.systems_, systems_);
}

}  // namespace lintel
