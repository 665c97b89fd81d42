#include "analysis/drawing/source.h"

#include <utility>

#include "analysis/color.h"
#include "systems/common/layers.h"

namespace lintel::drawing {
namespace {

constexpr Hatch kHatches[] = {{45, 0.7},       {45, 0.9, true}, {135, 0.5},
                              {0, 0.7, true},  {135, 1.1},      {60, 0.45},
                              {30, 0.6, true}, {120, 0.8}};

// Returns a colour mixed with white, so that lines show on it.
std::string TintOf(std::string_view color) {
  Rgb rgb = RgbOf(color);
  for (float& channel : rgb) channel = 0.6F + 0.4F * channel;
  return ColorOf(rgb);
}

}  // namespace

Source::Source(Model scoped, Model unscoped, Notation units,
               Marks opening_marks)
    : model(std::move(scoped)),
      nodes(PlaceVisible(model)),
      parts(PlaceParts(nodes)),
      every_level(std::move(unscoped)),
      every_node(PlaceVisible(every_level)),
      ground(GroundHeightOf(every_node)),
      notation(units),
      marks(std::move(opening_marks)) {
  for (const PlacedNode& placed : every_node) {
    for (const Part& part : placed.node->parts.list) {
      if (!part.layer) continue;
      const auto [id, material] =
          model.PaintOf(*placed.node, kLayerSlots[part.layer->index]);
      if (keys.contains(id) || id.starts_with("default:")) continue;
      keys[id] = {material->name().empty() ? id : material->name(),
                  {.fill = TintOf(material->color()), .width = 0.08}};
    }
  }
  for (size_t i = 0; auto& [id, key] : keys) {
    key.style.hatch = kHatches[i++ % std::size(kHatches)];
  }
}

Source::Key Source::KeyOf(std::string_view material) const {
  const auto found = keys.find(material);
  return found != keys.end() ? found->second
                             : Key{"", {.fill = "#ddd", .width = 0.08}};
}

}  // namespace lintel::drawing
