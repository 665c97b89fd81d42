#include "formats/pascal/write_materials.h"

#include <map>

#include "formats/pascal/kinds.h"
#include "formats/pascal/palette.h"

namespace lintel::pascal {
namespace {

void WriteMaterial(const v1::Material& material, Object& json) {
  json.emplace("preset", "custom");
  Object& properties = ObjectIn(json, "properties");
  properties["color"] = material.color();
  properties["roughness"] = material.roughness();
  properties["metalness"] = material.metalness();
  properties["transparent"] = material.opacity() < 1;
  if (material.opacity() < 1 || !properties.contains("opacity")) {
    properties["opacity"] = material.opacity();
  }
  properties["side"] = material.double_sided() ? "double" : "front";
  if (!material.texture().has_uri()) {
    return EraseUnlessItHas("texture", "url", json);
  }
  Object& texture = ObjectIn(json, "texture");
  texture["url"] = UriForEditor(material.texture().uri());
  texture["repeat"] = boost::json::array{material.texture().repeat_u(),
                                         material.texture().repeat_v()};
}

std::string ReferenceTo(const std::string& id) {
  return id.starts_with("library:") ? id : "scene:" + id;
}

// True for a kind that the editor paints with pairs of fields, such as
// "topMaterial" and "topMaterialPreset", and not with "slots".
bool HasPairs(const v1::Node& node) {
  return node.has_roof() || node.has_roof_segment() || node.has_dormer() ||
         node.has_skylight() || node.has_chimney() || node.has_ridge_vent() ||
         node.has_solar_panel();
}

// Returns the first field of the pair that paints a slot.
std::string PairFor(const v1::Node& node, const std::string& slot) {
  if (slot == "body" || slot == "frame") return "material";
  return (node.has_dormer() && slot == "edge" ? "side" : slot) + "Material";
}

template <typename Map>
auto Sorted(const Map& map) {
  return std::map<std::string, typename Map::mapped_type>(map.begin(),
                                                          map.end());
}

}  // namespace

void WriteMaterials(const v1::Resources& resources, Object& graph) {
  for (const auto& [id, material] : Sorted(resources.materials())) {
    if (IsOfAZone(id, material)) continue;
    Object& entry = ObjectIn(ObjectIn(graph, "materials"), id);
    entry["id"] = id;
    entry["name"] = material.has_name() ? material.name() : id;
    WriteMaterial(material, ObjectIn(entry, "material"));
  }
  if (!graph.contains("materials") || !graph["materials"].is_object()) return;
  Object& entries = graph["materials"].get_object();
  for (const auto& entry : Object(entries)) {
    EraseUnlessItHas(entry.key(), "id", entries);
  }
}

// A slab's "underside" is omitted if it equals "side", which the editor uses
// for both. A chimney's "flue" is omitted, since the editor paints it as
// "body".
void WriteSlots(const v1::Node& node, const v1::Resources& resources,
                Object& json) {
  for (const auto& [slot, id] : Sorted(node.slots())) {
    if (node.has_slab() && slot == "underside" &&
        node.slots().contains("side") && node.slots().at("side") == id) {
      continue;
    }
    const auto own = resources.materials().find(id);
    const bool is_own = own != resources.materials().end();
    if (node.has_zone()) {
      if (slot == "fill" && is_own) json["color"] = own->second.color();
    } else if (!HasPairs(node)) {
      ObjectIn(json, "slots")[slot] = ReferenceTo(id);
    } else if (slot == "flue") {
      continue;
    } else if (is_own) {
      WriteMaterial(own->second, ObjectIn(json, PairFor(node, slot)));
    } else {
      json[PairFor(node, slot) + "Preset"] = ReferenceTo(id);
    }
  }
}

}  // namespace lintel::pascal
