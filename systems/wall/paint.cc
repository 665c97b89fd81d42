#include "systems/wall/paint.h"

#include <array>
#include <numeric>
#include <string>
#include <utility>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "kernel/geometry/bands.h"
#include "kernel/geometry/weak_cache.h"
#include "systems/common/layers.h"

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

// A layered wall whose faces are both interior, or both exterior, can still
// show another layer on each. Its back then has these slots, which take
// whatever material the node names for the usual ones.
constexpr SideSlots kInteriorBack = {
    "interior.back",
    {"lowerInterior.back", "middleInterior.back", "upperInterior.back",
     "topInterior.back"}};
constexpr SideSlots kExteriorBack = {
    "exterior.back",
    {"lowerExterior.back", "middleExterior.back", "upperExterior.back",
     "topExterior.back"}};

const SideSlots& UsualSlotsOf(const v1::Wall& wall, WallFootprint::Face face) {
  return SideOf(wall, face) == v1::Wall::SIDE_INTERIOR ? kInterior : kExterior;
}

const SideSlots& SlotsOfFace(const v1::Wall& wall, WallFootprint::Face face) {
  const SideSlots& usual = UsualSlotsOf(wall, face);
  if (wall.layers().empty() || face == WallFootprint::Face::kFront ||
      &usual != &UsualSlotsOf(wall, WallFootprint::Face::kFront)) {
    return usual;
  }
  return &usual == &kInterior ? kInteriorBack : kExteriorBack;
}

// Adds the defaults by which a face that is not painted shows its layer.
void AddFaceMaterials(const v1::Wall& wall, WallFootprint::Face face,
                      std::vector<DefaultMaterial>& defaults) {
  const SideSlots& own = SlotsOfFace(wall, face);
  const SideSlots& usual = UsualSlotsOf(wall, face);
  const std::string_view layer =
      kLayerSlots[face == WallFootprint::Face::kBack ? 0
                                                     : wall.layers_size() - 1];
  const auto add = [&](std::string_view slot,
                       std::initializer_list<std::string_view> likes) {
    for (const std::string_view like : likes) {
      if (like == slot) continue;
      defaults.push_back({std::string(slot), std::string(like)});
    }
  };
  add(own.whole, {usual.whole, layer});
  if (wall.band_heights().empty()) return;
  for (size_t i = 0; i < own.bands.size(); ++i) {
    add(own.bands[i], {usual.bands[i], usual.whole, layer});
  }
}

}  // namespace

std::vector<SlotDefault> WallSlots() {
  std::vector<SlotDefault> slots = {{kEdgeSlot, "#dcd8cf"}};
  for (const SideSlots& side : {kInterior, kExterior}) {
    slots.push_back({side.whole, side.color});
    for (const std::string_view band : side.bands) {
      slots.push_back({band, side.color});
    }
  }
  return WithLayerSlots(std::move(slots));
}

v1::Wall::Side SideOf(const v1::Wall& wall, WallFootprint::Face face) {
  const bool interior = face == WallFootprint::Face::kFront
                            ? wall.front() != v1::Wall::SIDE_EXTERIOR
                            : wall.back() == v1::Wall::SIDE_INTERIOR;
  return interior ? v1::Wall::SIDE_INTERIOR : v1::Wall::SIDE_EXTERIOR;
}

std::string_view SlotOf(const v1::Wall& wall, WallFootprint::Face face) {
  return SlotsOfFace(wall, face).whole;
}

Mesh Banded(const v1::Wall& wall, const Mesh& solid) {
  std::vector<double> heights(wall.band_heights_size());
  std::partial_sum(wall.band_heights().begin(), wall.band_heights().end(),
                   heights.begin());
  return SplitIntoBands(
      solid, heights, [&](std::string_view slot, size_t band) {
        for (const SideSlots* side :
             {&kInterior, &kExterior, &kInteriorBack, &kExteriorBack}) {
          if (slot != side->whole) continue;
          // A wall with only two bands uses the lower and the upper slot.
          return side->bands[heights.size() == 1 ? 2 * band : band];
        }
        return slot;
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

// The list takes longer to make than a layer's mesh, so it is looked up first.
std::shared_ptr<const std::vector<DefaultMaterial>> LayeredWallMaterials(
    const v1::Wall& wall) {
  static absl::NoDestructor<WeakCache<std::vector<DefaultMaterial>>> cache;
  std::string recipe = absl::StrCat(wall.front(), wall.back(),
                                    wall.band_heights().empty() ? "" : "b");
  for (const v1::Layer& layer : wall.layers()) {
    absl::StrAppend(&recipe, ",", layer.material().size(), ",",
                    layer.material());
  }
  const Digest key = DigestOf(recipe);
  if (auto known = cache->Find(key)) return known;
  std::vector<DefaultMaterial> defaults =
      EdgeMaterials(wall.layers_size(), kEdgeSlot);
  AddFaceMaterials(wall, WallFootprint::Face::kBack, defaults);
  AddFaceMaterials(wall, WallFootprint::Face::kFront, defaults);
  return cache->Keep(key, LayerMaterials(wall.layers(), std::move(defaults)));
}

}  // namespace lintel
