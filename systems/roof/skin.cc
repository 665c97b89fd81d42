#include "systems/roof/skin.h"

namespace lintel {

std::string_view NameOf(RoofLine::Kind kind) {
  constexpr std::string_view kNames[] = {"ridge", "hip",   "valley",  "break",
                                         "eave",  "verge", "abutment"};
  return kNames[static_cast<int>(kind)];
}

}  // namespace lintel
