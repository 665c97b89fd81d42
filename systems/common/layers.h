#ifndef LINTEL_SYSTEMS_COMMON_LAYERS_H_
#define LINTEL_SYSTEMS_COMMON_LAYERS_H_

#include <array>
#include <cmath>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "lintel/v1/elements.pb.h"
#include "systems/common/display.h"
#include "systems/common/lengths.h"

// What the layers of walls, slabs and roofs share.
//
// Layer `i` is a Part with the role kStructure and with `layer` set. Its faces
// have the slot kLayerSlots[i], except for outer faces that the kind paints
// with slots of its own. The kind declares its slots through WithLayerSlots,
// and sets its parts' `default_materials` to LayerMaterials.

namespace lintel {

using Layers = google::protobuf::RepeatedPtrField<v1::Layer>;

// There is a slot for each layer that a list may have.
inline constexpr std::array<std::string_view, 16> kLayerSlots = {
    "layer1",  "layer2",  "layer3",  "layer4",  "layer5",  "layer6",
    "layer7",  "layer8",  "layer9",  "layer10", "layer11", "layer12",
    "layer13", "layer14", "layer15", "layer16"};

// The slots of the faces at which layers are cut, for a kind that has one slot
// for all such faces. See EdgeMaterials.
inline constexpr std::array<std::string_view, 16> kLayerEdgeSlots = {
    "layer1.edge",  "layer2.edge",  "layer3.edge",  "layer4.edge",
    "layer5.edge",  "layer6.edge",  "layer7.edge",  "layer8.edge",
    "layer9.edge",  "layer10.edge", "layer11.edge", "layer12.edge",
    "layer13.edge", "layer14.edge", "layer15.edge", "layer16.edge"};

// Returns a kind's list of SlotDefault, followed by the slots of layers.
template <typename Slots>
Slots WithLayerSlots(Slots slots) {
  for (const std::string_view slot : kLayerSlots) {
    slots.push_back({slot, "#c9c6bf"});
  }
  return slots;
}

// Returns the sum of the layers' thicknesses.
double SumOf(const Layers& layers);

// Returns the thickness of a wall or a slab, whether or not it has layers.
template <typename Element>
double ThicknessOf(const Element& element) {
  return element.layers().empty() ? element.thickness()
                                  : SumOf(element.layers());
}

// Warns if a wall or a slab has layers, and a thickness that is not their sum.
// `kind` is the name of its field in a node.
template <typename Node, typename Element>
void CheckThickness(Node& node, std::string_view kind, const Element& element) {
  const double sum = ThicknessOf(element);
  if (!element.has_thickness() || std::abs(element.thickness() - sum) < 5e-4) {
    return;
  }
  node.Warn("thickness-not-of-layers",
            absl::StrCat(kind, ".thickness is ", InMetres(element.thickness()),
                         ", but its layers make it ", InMetres(sum),
                         "; clear the thickness, or change a layer"));
}

// Returns `others`, followed by the defaults that give each layer's slot the
// layer's material. An outer face shows its layer through an entry such as
// {.slot = "top", .like = "layer1"}. Only the strings of
// `others` may be set. Equal lists share one pointer, so Parts that hold them
// compare equal. Thread-safe.
std::shared_ptr<const std::vector<DefaultMaterial>> LayerMaterials(
    const Layers& layers, std::vector<DefaultMaterial> others = {});

// Returns the defaults by which the edges of `count` layers take the material
// that the node names for the slot `edge`, or else that of their layer.
std::vector<DefaultMaterial> EdgeMaterials(int count, std::string_view edge);

// Returns the layers' materials for Archetype::named_materials. `field` is the
// path of the list, such as "wall.layers".
std::vector<std::pair<std::string, std::string>> MaterialsNamedBy(
    std::string_view field, const Layers& layers);

}  // namespace lintel

#endif  // LINTEL_SYSTEMS_COMMON_LAYERS_H_
