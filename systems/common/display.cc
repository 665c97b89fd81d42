#include "systems/common/display.h"

#include "absl/algorithm/container.h"

namespace lintel {

bool SameSlots(const v1::Node& a, const v1::Node& b) {
  return &a == &b ||
         (a.slots_size() == b.slots_size() &&
          absl::c_all_of(a.slots(), [&](const auto& entry) {
            const auto other = b.slots().find(entry.first);
            return other != b.slots().end() && other->second == entry.second;
          }));
}

}  // namespace lintel
