#include "server/assets/materials.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "analysis/color.h"

namespace lintel::assets {
namespace {

double ShareIn(const Json& json, double otherwise) {
  return std::clamp(NumberIn(json, otherwise), 0.0, 1.0);
}

std::string ColorIn(const Json& json, double otherwise) {
  Rgb linear;
  for (size_t i = 0; i < linear.size(); ++i) {
    linear[i] = ShareIn(json.at(i), otherwise);
  }
  return ColorOf(Srgb(linear));
}

// Prefers a texture's PNG or JPEG source, which every viewer can show.
void ReadTexture(GlbFile& file, const Json& reference, std::string_view uri,
                 v1::Material& material,
                 v1::Texture* (v1::Material::*place)()) {
  if (!IsThere(reference)) return;
  const Json texture = file.Entry("textures", reference["index"]);
  for (const Json& source :
       {texture["source"], texture["extensions"]["EXT_texture_webp"]["source"],
        texture["extensions"]["KHR_texture_basisu"]["source"]}) {
    if (const std::optional<size_t> image = IndexIn(source)) {
      return (material.*place)()->set_uri(absl::StrCat(uri, "#", *image));
    }
  }
}

void ReadTransparency(const Json& json, v1::Material& material) {
  constexpr double kGlassOpacity = 0.35;
  const std::string_view mode = TextIn(json["alphaMode"]);
  if (mode == "MASK") {
    material.set_alpha_cutoff(ShareIn(json["alphaCutoff"], 0.5));
  }
  if (mode == "BLEND") {
    material.set_alpha_blends(true);
    material.set_opacity(
        ShareIn(json["pbrMetallicRoughness"]["baseColorFactor"].at(3), 1));
  }
  // Pascal draws any material named "glass" as glass.
  const bool named_glass = absl::EqualsIgnoreCase(material.name(), "glass");
  if (named_glass) material.set_color("#e0f2fe");
  if (named_glass || ShareIn(json["extensions"]["KHR_materials_transmission"]
                                 ["transmissionFactor"],
                             0) > 0.5) {
    material.set_opacity(kGlassOpacity);
  }
}

v1::Material ReadMaterial(GlbFile& file, const Json& json,
                          std::string_view uri) {
  const Json pbr = json["pbrMetallicRoughness"];
  v1::Material material;
  if (const std::string_view name = TextIn(json["name"]); !name.empty()) {
    material.set_name(name);
  }
  material.set_color(ColorIn(pbr["baseColorFactor"], 1));
  material.set_metalness(ShareIn(pbr["metallicFactor"], 1));
  material.set_roughness(ShareIn(pbr["roughnessFactor"], 1));
  material.set_double_sided(json["doubleSided"].is_bool() &&
                            json["doubleSided"].get_bool().value_unsafe());
  // Without its texture, the whole surface would glow.
  if (IsThere(json["emissiveFactor"]) && !IsThere(json["emissiveTexture"])) {
    material.set_emissive(ColorIn(json["emissiveFactor"], 0));
  }
  ReadTexture(file, pbr["baseColorTexture"], uri, material,
              &v1::Material::mutable_texture);
  ReadTexture(file, pbr["metallicRoughnessTexture"], uri, material,
              &v1::Material::mutable_metal_roughness_texture);
  ReadTexture(file, json["normalTexture"], uri, material,
              &v1::Material::mutable_normal_texture);
  ReadTransparency(json, material);
  return material;
}

// Returns the slot that a material's name declares: "Slot_Seat.001" gives
// "seat". Returns "" for a name without that prefix.
std::string DeclaredSlot(std::string_view name) {
  constexpr std::string_view kPrefix = "slot_";
  if (!absl::StartsWithIgnoreCase(name, kPrefix)) return "";
  const size_t last = name.find_last_not_of("0123456789");
  if (last + 1 < name.size() && name[last] == '.') name = name.substr(0, last);
  return absl::AsciiStrToLower(name.substr(kPrefix.size()));
}

}  // namespace

std::vector<DefaultMaterial> ReadMaterials(GlbFile& file, std::string_view uri,
                                           const Materials& catalogue) {
  std::vector<DefaultMaterial> default_materials;
  std::set<std::string> taken = {""};
  for (const Json& json : ListIn(file.root()["materials"])) {
    DefaultMaterial fallback = {
        .material_id =
            absl::StrCat("asset:", uri, "#", default_materials.size()),
        .material = ReadMaterial(file, json, uri)};
    fallback.slot = DeclaredSlot(fallback.material.name());
    if (fallback.slot.empty()) {
      fallback.slot = fallback.material.name();
      if (taken.contains(fallback.slot)) {
        absl::StrAppend(&fallback.slot, "#", default_materials.size());
      }
    }
    taken.insert(fallback.slot);
    if (const auto finish =
            catalogue.find(TextIn(json["extras"]["pascal_material"]));
        finish != catalogue.end()) {
      std::tie(fallback.material_id, fallback.material) = *finish;
    }
    default_materials.push_back(std::move(fallback));
  }
  return default_materials;
}

Json LeadingTexture(const Json& material) {
  const Json pbr = material["pbrMetallicRoughness"];
  for (const Json& reference :
       {pbr["baseColorTexture"], material["normalTexture"]}) {
    if (IsThere(reference)) return reference;
  }
  return pbr["metallicRoughnessTexture"];
}

}  // namespace lintel::assets
