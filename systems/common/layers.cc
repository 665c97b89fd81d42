#include "systems/common/layers.h"

#include "absl/base/no_destructor.h"
#include "kernel/geometry/weak_cache.h"

namespace lintel {

double SumOf(const Layers& layers) {
  double sum = 0;
  for (const v1::Layer& layer : layers) sum += layer.thickness();
  return sum;
}

std::shared_ptr<const std::vector<DefaultMaterial>> LayerMaterials(
    const Layers& layers, std::vector<DefaultMaterial> others) {
  using List = std::vector<DefaultMaterial>;
  static absl::NoDestructor<WeakCache<List>> cache;
  for (int i = 0; i < layers.size(); ++i) {
    others.push_back({.slot = std::string(kLayerSlots[i]),
                      .material_id = layers[i].material()});
  }
  std::string key;
  for (const DefaultMaterial& each : others) {
    absl::StrAppend(&key, each.slot, ",", each.like, ",",
                    each.material_id.size(), ",", each.material_id);
  }
  return cache->Keep(DigestOf(key),
                     std::make_shared<const List>(std::move(others)));
}

std::vector<DefaultMaterial> EdgeMaterials(int count, std::string_view edge) {
  std::vector<DefaultMaterial> defaults;
  for (int i = 0; i < count; ++i) {
    for (const std::string_view like : {edge, kLayerSlots[i]}) {
      defaults.push_back({std::string(kLayerEdgeSlots[i]), std::string(like)});
    }
  }
  return defaults;
}

std::vector<std::pair<std::string, std::string>> MaterialsNamedBy(
    std::string_view field, const Layers& layers) {
  std::vector<std::pair<std::string, std::string>> named;
  for (int i = 0; i < layers.size(); ++i) {
    if (layers[i].material().empty()) continue;
    named.emplace_back(absl::StrCat(field, "[", i, "].material"),
                       layers[i].material());
  }
  return named;
}

}  // namespace lintel
