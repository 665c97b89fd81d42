#include "systems/roof/labels.h"

#include <array>
#include <string>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"

namespace lintel {

std::string_view SlotOf(FaceLabel label) {
  static const absl::NoDestructor kSlots([] {
    std::vector<std::array<std::string, 3>> slots;
    for (size_t finish = 0; finish <= kMostFinishes; ++finish) {
      const std::string suffix = finish > 0 ? absl::StrCat(".", finish) : "";
      slots.push_back({absl::StrCat(kRoofEdgeSlot, suffix),
                       absl::StrCat(kRoofWallSlot, suffix),
                       absl::StrCat(kRoofTopSlot, suffix)});
    }
    return slots;
  }());
  const auto& slots = (*kSlots)[label / kFirstFinish & kMostFinishes];
  // A face that lies against a sibling or a layer is hidden, and needs no
  // shingles.
  if ((label & (kSeniorsFace | kBuriedFace)) != 0) return slots[kEdgeFace];
  return slots[(label & kTopFace) != 0 ? kTopFace : label & kWallFace];
}

}  // namespace lintel
