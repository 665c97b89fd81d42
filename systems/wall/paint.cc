#include "systems/wall/paint.h"

#include <array>
#include <numeric>

#include "absl/base/no_destructor.h"
#include "kernel/geometry/bands.h"

namespace lintel {
namespace {

struct SideSlots {
  std::string_view whole;
  std::array<std::string_view, 4> bands;
  std::string_view color;
};

constexpr SideSlots kInterior = {
    "interior",
    {"lowerInterior", "middleInterior", "upperInterior", "topInterior"},
    "#f1eee7"};
constexpr SideSlots kExterior = {
    "exterior",
    {"lowerExterior", "middleExterior", "upperExterior", "topExterior"},
    "#e6e0d4"};

}  // namespace

std::vector<SlotDefault> WallSlots() {
  std::vector<SlotDefault> slots = {{kEdgeSlot, "#dcd8cf"}};
  for (const SideSlots& side : {kInterior, kExterior}) {
    slots.push_back({side.whole, side.color});
    for (const std::string_view band : side.bands) {
      slots.push_back({band, side.color});
    }
  }
  return slots;
}

v1::Wall::Side SideOf(const v1::Wall& wall, WallFootprint::Face face) {
  const bool interior = face == WallFootprint::Face::kFront
                            ? wall.front() != v1::Wall::SIDE_EXTERIOR
                            : wall.back() == v1::Wall::SIDE_INTERIOR;
  return interior ? v1::Wall::SIDE_INTERIOR : v1::Wall::SIDE_EXTERIOR;
}

std::string_view SlotOf(const v1::Wall& wall, WallFootprint::Face face) {
  if (face == WallFootprint::Face::kEnd) return kEdgeSlot;
  return (SideOf(wall, face) == v1::Wall::SIDE_INTERIOR ? kInterior : kExterior)
      .whole;
}

Mesh Banded(const v1::Wall& wall, const Mesh& solid) {
  std::vector<double> heights(wall.band_heights_size());
  std::partial_sum(wall.band_heights().begin(), wall.band_heights().end(),
                   heights.begin());
  return SplitIntoBands(
      solid, heights, [&](std::string_view slot, size_t band) {
        if (slot == kEdgeSlot) return kEdgeSlot;
        // A wall with only two bands uses the lower and the upper slot.
        return (slot == kInterior.whole ? kInterior : kExterior)
            .bands[heights.size() == 1 ? 2 * band : band];
      });
}

std::shared_ptr<const std::vector<DefaultMaterial>> BandMaterials() {
  static const absl::NoDestructor default_materials([] {
    std::vector<DefaultMaterial> all;
    for (const SideSlots& side : {kInterior, kExterior}) {
      for (const std::string_view band : side.bands) {
        all.push_back({std::string(band), std::string(side.whole)});
      }
    }
    return std::make_shared<const std::vector<DefaultMaterial>>(all);
  }());
  return *default_materials;
}

}  // namespace lintel
