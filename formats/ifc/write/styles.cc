#include "formats/ifc/write/styles.h"

#include <algorithm>

#include "absl/strings/strip.h"
#include "analysis/color.h"
#include "formats/ifc/model/geometry.h"
#include "kernel/geometry/box3.h"
#include "systems/common/layers.h"

namespace lintel::ifc {

std::string_view MainSlotOf(absl::Span<const Part> parts) {
  if (parts.size() == 1 && parts[0].mesh->sections.size() == 1) {
    return parts[0].mesh->sections[0].slot;
  }
  std::map<std::string_view, double> weights;
  const Vec3 inside = ToVec3(parts[0].mesh->positions[0]);
  for (const Part& part : parts) {
    const Mesh& mesh = *part.mesh;
    for (const Mesh::Section& section : mesh.sections) {
      double& weight = weights[section.slot];
      ForEachTriangle(
          mesh, section, {}, [&](uint32_t a, uint32_t b, uint32_t c) {
            const Vec3 corner = ToVec3(mesh.positions[a]);
            const Vec3 area = Cross(ToVec3(mesh.positions[b]) - corner,
                                    ToVec3(mesh.positions[c]) - corner);
            // Of the equal faces of layers, the last term prefers the
            // outermost.
            weight += std::max(Length(area) + 2 * area.y, 0.0) +
                      1e-3 * Dot(area, corner - inside);
          });
    }
  }
  return std::ranges::max_element(weights, {},
                                  [](const auto& each) { return each.second; })
      ->first;
}

std::string StyleWriter::NameOf(const ModelNode& node,
                                std::string_view slot) const {
  const auto [id, material] = model_.PaintOf(node, slot);
  if (!material->name().empty()) return material->name();
  return std::string(id.empty() ? slot : absl::StripPrefix(id, "default:"));
}

Ref StyleWriter::StyleOf(const ModelNode& node, std::string_view slot) {
  const v1::Material& material = model_.MaterialOf(node, slot);
  const auto [red, green, blue] = RgbOf(material.color());
  const Ref shading = document_.Share(IfcSurfaceStyleShading{
      document_.Share(IfcColourRgb{{}, red, green, blue}),
      1 - material.opacity()});
  return document_.Share(
      IfcSurfaceStyle{NameOf(node, slot), {"BOTH"}, {shading}});
}

Ref StyleWriter::MaterialNamed(const std::string& name, Ref style) {
  Ref& material = materials_[{name, style}];
  if (material) return material;
  material = document_.Add(IfcMaterial{name.empty() ? "Unnamed" : name});
  if (!style) return material;
  const Ref styled = document_.Add(
      IfcShapeRepresentation{document_.body_context(),
                             "Style",
                             "Material",
                             {document_.Add(IfcStyledItem{{}, {style}})}},
      "IfcStyledRepresentation");
  document_.Add(IfcMaterialDefinitionRepresentation{.representations = {styled},
                                                    .material = material});
  return material;
}

Ref StyleWriter::SetOf(const std::vector<Layer>& layers,
                       const std::string& name) {
  Ref& set = layer_sets_[{layers, name}];
  if (set) return set;
  IfcMaterialLayerSet entity = {.name = name};
  for (const auto& [material, thickness] : layers) {
    entity.layers.push_back(
        document_.Add(IfcMaterialLayer{material, thickness}));
  }
  return set = document_.Add(entity);
}

Ref StyleWriter::KeptSetOf(const v1::Ifc& ifc) {
  std::vector<Layer> layers;
  layers.reserve(ifc.layers().size());
  for (const v1::Ifc::Layer& layer : ifc.layers()) {
    layers.push_back(
        {layer.has_material() ? MaterialNamed(layer.material(), {}) : Ref{},
         layer.thickness()});
  }
  return SetOf(layers, ifc.layer_set());
}

Ref StyleWriter::MaterialOf(const ModelNode& node, absl::Span<const Part> parts,
                            const SweptSolid& solid) {
  const auto of_slot = [&](std::string_view slot) {
    return MaterialNamed(NameOf(node, slot), StyleOf(node, slot));
  };
  std::map<int, double> thicknesses;
  for (const Part& part : parts) {
    if (part.layer) {
      thicknesses.emplace(part.layer->index, part.layer->thickness);
    }
  }
  std::vector<Layer> layers;
  layers.reserve(thicknesses.size());
  for (const auto [index, thickness] : thicknesses) {
    layers.push_back({of_slot(kLayerSlots[index]), thickness});
  }
  const v1::Ifc& ifc = node.look().ifc();
  if (layers.empty() && !ifc.layers().empty()) return KeptSetOf(ifc);
  if (layers.empty()) {
    Refs named;
    for (const std::string& name : ifc.materials()) {
      named.push_back(MaterialNamed(name, {}));
    }
    if (named.size() > 1) return document_.Share(IfcMaterialList{named});
    const Ref only = named.empty() ? of_slot(MainSlotOf(parts)) : named[0];
    if (solid.layering == SweptSolid::Layering::kNone ||
        !(solid.thickness > 0)) {
      return only;
    }
    layers = {{only, solid.thickness}};
  }
  if (solid.layering == SweptSolid::Layering::kNone) {
    return SetOf(layers, ifc.layer_set());
  }
  const bool across = solid.layering == SweptSolid::Layering::kBackToFront;
  return document_.Add(
      IfcMaterialLayerSetUsage{SetOf(layers, ifc.layer_set()),
                               {across ? "AXIS2" : "AXIS3"},
                               {"NEGATIVE"},
                               across ? solid.back : solid.y.to});
}

}  // namespace lintel::ifc
