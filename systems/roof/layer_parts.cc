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

// Returns the union, marked so that the faces which it cuts are not shingles.
Solid BuriedUnion(std::vector<Solid> solids, Csg& csg) {
  Solid united = csg.Union(std::move(solids));
  united.AddToLabels(kBuriedFace);
  return united;
}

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
  walls_.push_back(csg_.Intersection(solids.envelope, solids.under_deck));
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
    courses_[k].cores.push_back(
        csg_.Intersection(solids.envelope, solids.under_layers[i]));
  }
}

RoofLayers LayerCutter::Cut(const Solid& shell) && {
  std::vector<int> order(courses_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](int k) { return courses_[k].depth; });
  const Solid walls = BuriedUnion(std::move(walls_), csg_);
  Solid left = csg_.Difference(shell, walls);
  result_.meshes.resize(courses_.size());
  for (const int k : order) {
    const Solid core = BuriedUnion(std::move(courses_[k].cores), csg_);
    result_.meshes[k] =
        MeshOfSolid(csg_.Intersection(left, core), csg_, [&](FaceLabel label) {
          return k == result_.covering && SlotOf(label) == kRoofTopSlot
                     ? kRoofTopSlot
                     : kLayerSlots[k];
        });
    left = csg_.Difference(std::move(left), core);
  }
  result_.rest =
      MeshOfSolid(csg_.Union(csg_.Intersection(shell, walls), std::move(left)),
                  csg_, SlotOf);
  return std::move(result_);
}

}  // namespace lintel
