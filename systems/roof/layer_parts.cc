#include "systems/roof/layer_parts.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "systems/roof/labels.h"

namespace lintel {
namespace {

Mesh MeshOfSolid(const Solid& solid, const Csg& csg,
                 absl::FunctionRef<std::string_view(FaceLabel)> slot_of) {
  MeshBuilder mesh;
  csg.Boundary(solid).AddTo(mesh, slot_of);
  return std::move(mesh).Build();
}

}  // namespace

Parts RoofLayers::ToParts(const Vec3& origin, MeshPool& pool) && {
  Parts parts;
  const auto add = [&](Mesh& mesh, std::optional<Part::Layer> layer) {
    if (mesh.empty()) return;
    parts.list.push_back({.mesh = pool.Intern(std::move(mesh)),
                          .transform = {.position = origin},
                          .layer = layer});
  };
  add(rest, std::nullopt);
  for (int i = 0; i < list.size(); ++i) {
    add(meshes[i], Part::Layer{i, list[i].thickness()});
  }
  parts.default_materials =
      LayerMaterials(list, {{.slot = std::string(kRoofTopSlot),
                             .like = std::string(kLayerSlots[covering]),
                             .material_id = list[covering].material()}});
  return parts;
}

void LayerCutter::Add(const Layers& layers, const SegmentSolids& solids) {
  const size_t segment = envelopes_.size();
  envelopes_.push_back(solids.envelope);
  walls_.push_back({segment, solids.under_deck});
  Layers& list = result_.list;
  if (list.empty()) result_.covering = layers.size() - 1;
  for (int i = 0; i < layers.size(); ++i) {
    const int depth = layers.size() - 1 - i;
    const auto is_alike = [&](int k) {
      return courses_[k].depth == depth &&
             list[k].material() == layers[i].material() &&
             list[k].thickness() == layers[i].thickness();
    };
    int k = 0;
    while (k < list.size() && !is_alike(k)) ++k;
    if (k == std::ssize(kLayerSlots)) {
      result_.too_many = true;
      continue;
    }
    if (k == list.size()) {
      *list.Add() = layers[i];
      courses_.push_back({depth});
    }
    courses_[k].cores.push_back({segment, solids.under_layers[i]});
  }
}

Solid LayerCutter::Unite(std::vector<Core> cores) {
  std::vector<Solid> solids;
  solids.reserve(cores.size());

  for (auto& [segment, under] : cores) {
    // A lone segment's envelope holds the whole shell, so it cuts nothing.
    solids.push_back(envelopes_.size() == 1
                         ? std::move(under)
                         : csg_.Intersection(envelopes_[segment], under));
  }
  Solid united = csg_.Union(std::move(solids));
  united.AddToLabels(kBuriedFace);
  return united;
}

RoofLayers LayerCutter::Cut(const Solid& shell) && {
  std::vector<int> order(courses_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](int k) { return courses_[k].depth; });
  auto [walls, left] = csg_.Split(shell, Unite(std::move(walls_)));
  result_.meshes.resize(courses_.size());
  for (const int k : order) {
    auto [layer, above] = csg_.Split(left, Unite(std::move(courses_[k].cores)));
    left = std::move(above);
    result_.meshes[k] = MeshOfSolid(layer, csg_, [&](FaceLabel label) {
      return k == result_.covering && IsShingles(SlotOf(label))
                 ? SlotOf(label)
                 : kLayerSlots[k];
    });
  }
  result_.rest =
      MeshOfSolid(csg_.Union(std::move(walls), std::move(left)), csg_, SlotOf);
  return std::move(result_);
}

}  // namespace lintel
