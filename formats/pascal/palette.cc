#include "formats/pascal/palette.h"

#include <xxhash.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "formats/pascal/later_walls.h"
#include "kernel/scene/validate.h"
#include "systems/zone/zone.h"

namespace lintel::pascal {
namespace {

struct Preset {
  std::string_view name;
  std::string_view color;
  double roughness;
  double metalness = 0;
  double opacity = 1;
};

constexpr Preset kPresets[] = {
    {"white", "#e9e9e9", 0.9},       {"brick", "#8b4513", 0.85},
    {"concrete", "#808080", 0.8},    {"wood", "#deb887", 0.7},
    {"metal", "#c0c0c0", 0.3, 0.9},  {"glass", "#87ceeb", 0.1, 0.1, 0.3},
    {"plaster", "#ebebd3", 0.95},    {"tile", "#d3d3d3", 0.4, 0.1},
    {"marble", "#ebebeb", 0.2, 0.1},
};

// Older files have no "slots", and paint a node with pairs of fields such as
// "topMaterial" and "topMaterialPreset". This says which pairs fill which
// slots.
struct LegacySlots {
  // The node types that this applies to, and the slots to fill. Both lists are
  // separated by spaces.
  std::string_view types;
  std::string_view slots;
  // The prefixes of the pairs to try, such as "top". The pair with no prefix,
  // "material" and "materialPreset", is tried last.
  std::string_view pairs = "";
  // False if the pair with no prefix is not tried.
  bool falls_back = true;
};

constexpr LegacySlots kLegacySlots[] = {
    {"wall", "interior", "interior"},
    {"wall", "exterior", "exterior"},
    {"slab ceiling gutter downspout", "surface"},
    {"fence", "posts infill base rail"},
    {"column", "shaft base capital frame"},
    {"shelf", "shelves frame back"},
    {"stair", "treads", "tread side"},
    {"stair", "body", "side tread"},
    {"stair", "railing", "railing tread side"},
    {"box-vent turbine-vent cupola", "base", "base"},
    {"box-vent", "top", "top"},
    {"cupola", "body", "body"},
    {"cupola", "roof", "roof"},
    {"eyebrow-vent", "hood", "hood"},
    {"eyebrow-vent", "front", "front"},
    {"turbine-vent", "head", "head"},
    {"roof roof-segment", "top", "top"},
    {"roof", "edge", "edge wall"},
    {"roof", "wall", "wall edge"},
    {"roof-segment", "edge", "edge"},
    {"roof-segment", "wall", "wall"},
    {"cabinet cabinet-module", "front carcass countertop plinth"},
    {"ridge-vent", "body"},
    {"solar-panel", "panel", "panel", false},
    {"dormer chimney", "top", "top"},
    {"dormer", "wall", "wall side"},
    {"dormer", "edge", "side wall"},
    {"chimney", "body flue"},
    {"skylight solar-panel", "frame"},
    {"skylight", "glass", "glass", false},
};

std::vector<std::string_view> Words(std::string_view list) {
  return absl::StrSplit(list, ' ', absl::SkipEmpty());
}

// Converts "#rgb", "#rrggbb" or "#rrggbbaa" to "#rrggbb".
std::optional<std::string> ToColor(Json json) {
  std::string_view text;
  if (json.get(text) != simdjson::SUCCESS || !absl::ConsumePrefix(&text, "#") ||
      !absl::c_all_of(text, absl::ascii_isxdigit)) {
    return std::nullopt;
  }
  if (text.size() == 3) {
    return std::string{'#',     text[0], text[0], text[1],
                       text[1], text[2], text[2]};
  }
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  return absl::StrCat("#", text.substr(0, 6));
}

std::optional<std::string> ReadColor(Fields& fields) {
  const std::optional<Json> json = fields.Peek("color");
  if (std::optional<std::string> color = json ? ToColor(*json) : std::nullopt) {
    return color;
  }
  fields.Complain("color", "a colour such as #a0b1c2");
  return std::nullopt;
}

void ReadProperties(Fields& fields, v1::Material& material) {
  const auto share = [&](std::string_view key, double otherwise) {
    return std::clamp(fields.Number(key).value_or(otherwise), 0.0, 1.0);
  };
  if (const auto color = ReadColor(fields)) {
    material.set_color(*color);
    fields.Skip("color");
  }
  material.set_roughness(share("roughness", material.roughness()));
  material.set_metalness(share("metalness", material.metalness()));
  if (fields.Flag("transparent").value_or(material.opacity() < 1)) {
    material.set_opacity(share("opacity", material.opacity()));
  } else {
    material.clear_opacity();
  }
  if (const auto side = fields.Text("side")) {
    material.set_double_sided(*side != "front");
  }
}

void ReadTexture(Fields& fields, v1::Material& material) {
  const std::optional<std::string_view> uri = fields.Text("url");
  if (!uri) return;
  v1::Texture& texture = *material.mutable_texture();
  texture.set_uri(*uri);
  const double scale = fields.Number("scale").value_or(1);
  fields.Keep("scale");
  const auto repeat =
      fields.Numbers("repeat", 2).value_or(Fields::NumberList{scale, scale});
  texture.set_repeat_u(std::clamp(repeat[0], -kLargestNumber, kLargestNumber));
  texture.set_repeat_v(std::clamp(repeat[1], -kLargestNumber, kLargestNumber));
}

// A material with the preset "custom", or with none, is off-white.
void ReadMaterial(Fields& fields, v1::Material& material) {
  material.set_color("#e9e9e9");
  const std::optional<std::string_view> name = fields.Text("preset");
  for (const Preset& preset : kPresets) {
    if (preset.name != name) continue;
    if (!material.has_name()) material.set_name(preset.name);
    material.set_color(preset.color);
    material.set_roughness(preset.roughness);
    material.set_metalness(preset.metalness);
    material.set_opacity(preset.opacity);
    material.set_double_sided(preset.opacity < 1);
  }
  fields.Object("properties", [&](Fields& properties) {
    ReadProperties(properties, material);
  });
  fields.Object("texture",
                [&](Fields& texture) { ReadTexture(texture, material); });
}

std::string InlineId(std::string_view content) {
  return absl::StrCat(
      "mat_",
      absl::Hex(XXH3_64bits(content.data(), content.size()), absl::kZeroPad16));
}

// Returns the colour of a wall's layer, by the editor's label for it. Linings
// and claddings that are not listed are off-white.
std::string_view ColorOfLayer(std::string_view label) {
  constexpr std::pair<std::string_view, std::string_view> kColors[] = {
      {"brick", "#8f5b48"}, {"stone", "#8f8a80"}, {"fiber-cement", "#c8c1b8"},
      {"wood", "#c19c6f"},  {"osb", "#c4a87f"},   {"plywood", "#c4a87f"},
      {"cmu", "#9b9a95"},   {"lgs", "#b4b7ba"}};
  for (const auto& [known, color] : kColors) {
    if (known == label) return color;
  }
  return "#ece9e2";
}

std::string ZoneMaterialId(const SlotDefault& slot, std::string_view color) {
  return absl::StrCat("zone_", slot.slot, "_", color.substr(1));
}

// Returns "oak" for "scene:oak". A "library:" reference keeps its prefix.
std::string_view MaterialId(std::string_view reference) {
  return absl::StripPrefix(reference, "scene:");
}

}  // namespace

bool IsOfAZone(std::string_view id, const v1::Material& material) {
  return absl::c_any_of(kZoneSlots, [&](const SlotDefault& slot) {
    return id == ZoneMaterialId(slot, material.color());
  });
}

bool IsInline(std::string_view id, const v1::Material& material) {
  return IsOfAZone(id, material) ||
         (absl::ConsumePrefix(&id, "mat_") && id.size() == 16 &&
          absl::c_all_of(id, absl::ascii_isxdigit));
}

void Palette::ReadMaterials(Fields& graph) {
  graph.Object("materials", [&](Fields& map) {
    for (const std::string_view id : map.Keys()) {
      if (CheckId(id)) continue;
      map.Object(id, [&](Fields& entry) {
        v1::Material& material = materials_[id];
        entry.Skip("id");
        if (const auto name = entry.Text("name")) material.set_name(*name);
        entry.Object("material", [&](Fields& inner) {
          ReadMaterial(inner, material);
          inner.Keep("preset");
        });
      });
    }
  });
}

void Palette::Paint(std::string_view type, Fields& fields, v1::Node& node) {
  fields.Object("slots", [&](Fields& slots) {
    for (const std::string_view slot : slots.Keys()) {
      // The later editor's slots for what Lintel does not draw stay imported.
      if (node.has_wall() &&
          (slot == "foundation" || slot.starts_with("layer:"))) {
        continue;
      }
      if (const auto reference = slots.Text(slot)) {
        (*node.mutable_slots())[slot] = MaterialId(*reference);
      }
    }
  });
  // The editor paints a slab's underside with its sides.
  if (node.has_slab() && node.slots().contains("side")) {
    node.mutable_slots()->try_emplace("underside",
                                      std::string(node.slots().at("side")));
  }
  if (node.has_wall()) PaintWall(fields, node);
  if (node.has_zone() && node.slots().empty()) PaintZone(fields, node);
  PaintFromPairs(type, fields, node);
}

void Palette::PaintWall(Fields& fields, v1::Node& node) {
  const bool had_layers = !node.wall().layers().empty();
  ReadLaterWall(fields, node);
  if (had_layers) return;
  for (v1::Layer& layer : *node.mutable_wall()->mutable_layers()) {
    const std::string label = layer.material();
    layer.set_material(InlineId(label));
    absl::MutexLock lock(mutex_);
    v1::Material& material = materials_[layer.material()];
    material.set_name(label);
    material.set_color(ColorOfLayer(label));
    material.set_roughness(0.9);
  }
}

void Palette::PaintFromPairs(std::string_view type, Fields& fields,
                             v1::Node& node) {
  if (absl::c_none_of(fields.Keys(), [](std::string_view key) {
        return key.ends_with("aterial") || key.ends_with("aterialPreset");
      })) {
    return;
  }
  for (const LegacySlots& legacy : kLegacySlots) {
    const auto is_painted = [&](std::string_view slot) {
      return node.slots().contains(slot);
    };
    if (!absl::c_linear_search(Words(legacy.types), type) ||
        absl::c_all_of(Words(legacy.slots), is_painted)) {
      continue;
    }
    std::vector<std::string_view> prefixes = Words(legacy.pairs);
    if (legacy.falls_back) prefixes.emplace_back();
    for (const std::string_view prefix : prefixes) {
      const std::string id = FromPair(prefix, fields);
      if (id.empty()) continue;
      for (std::string_view slot : Words(legacy.slots)) {
        node.mutable_slots()->try_emplace(slot, id);
      }
      break;
    }
  }
}

std::string Palette::FromPair(std::string_view prefix, Fields& fields) {
  const std::string key =
      absl::StrCat(prefix, prefix.empty() ? "m" : "M", "aterial");
  const std::string_view preset = fields.Text(key + "Preset").value_or("");
  if (preset.starts_with("library:") || preset.starts_with("scene:")) {
    return std::string(MaterialId(preset));
  }
  if (!preset.empty()) fields.Keep(key + "Preset");
  const std::optional<Json> json = fields.Peek(key);
  if (!json || !json->is_object()) return "";
  std::string id = InlineId(simdjson::minify(*json));
  absl::MutexLock lock(mutex_);
  fields.Object(key,
                [&](Fields& inner) { ReadMaterial(inner, materials_[id]); });
  return id;
}

void Palette::PaintZone(Fields& fields, v1::Node& node) {
  const std::optional<std::string> color = ReadColor(fields);
  if (!color) return;
  absl::MutexLock lock(mutex_);
  for (const SlotDefault& slot : kZoneSlots) {
    const std::string id = ZoneMaterialId(slot, *color);
    v1::Material& material = materials_[id];
    material.set_color(*color);
    material.set_roughness(slot.roughness);
    material.set_opacity(slot.opacity);
    material.set_double_sided(slot.double_sided);
    (*node.mutable_slots())[slot.slot] = id;
  }
}

}  // namespace lintel::pascal
