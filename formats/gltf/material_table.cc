#include "formats/gltf/material_table.h"

#include "absl/strings/str_cat.h"
#include "analysis/color.h"

namespace lintel::gltf {

size_t MaterialTable::IndexOf(const ModelNode& node, std::string_view slot) {
  if (!node.look().slots().empty() || node.parts.default_materials != nullptr) {
    return IndexOf(model_.MaterialOf(node, slot));
  }
  const auto [entry, added] = defaults_.try_emplace({node.kind, slot});
  if (added) entry->second = IndexOf(model_.MaterialOf(node, slot));
  return entry->second;
}

size_t MaterialTable::IndexOf(const v1::Material& material) {
  const auto [entry, added] =
      material_indices_.try_emplace(&material, materials_.size());
  if (!added) return entry->second;
  const bool untinted =
      IndexOf(material.texture()) && material.texture().replaces_color();
  const auto [red, green, blue] =
      Linear(untinted ? Rgb{1, 1, 1} : RgbOf(material.color()));
  JsonWriter& json = materials_.Add();
  if (material.has_name()) json.Field("name", material.name());
  json.Key("pbrMetallicRoughness").Open('{');
  json.List("baseColorFactor", red, green, blue, material.opacity());
  WriteTexture("baseColorTexture", material.texture(), json);
  WriteTexture("metallicRoughnessTexture", material.metal_roughness_texture(),
               json);
  json.Field("metallicFactor", material.metalness());
  json.Field("roughnessFactor", material.roughness()).Close('}');
  WriteTexture("normalTexture", material.normal_texture(), json);
  if (material.has_emissive()) {
    const Rgb glow = Linear(RgbOf(material.emissive()));
    json.List("emissiveFactor", glow[0], glow[1], glow[2]);
  }
  if (material.has_alpha_cutoff()) {
    json.Field("alphaMode", "MASK")
        .Field("alphaCutoff", material.alpha_cutoff());
  } else if (material.opacity() < 1 || material.alpha_blends()) {
    json.Field("alphaMode", "BLEND");
  }
  if (material.double_sided()) json.Key("doubleSided").Raw("true");
  json.Close('}');
  return entry->second;
}

// Without a folder of assets no image is expected, so a missing one raises no
// warning.
std::optional<size_t> MaterialTable::IndexOf(const v1::Texture& texture) {
  const auto& find_image = model_.engine->library.find_image;
  if (texture.uri().empty() || !find_image) return std::nullopt;
  const auto [entry, added] = by_uri_.try_emplace(texture.uri());
  if (!added) return entry->second;
  if (const auto image = find_image(texture.uri(), !buffer_.compresses());
      image.ok()) {
    entry->second = AddTexture(*image);
  } else {
    warnings_.push_back(
        {"texture-missing",
         {},
         absl::StrCat("the texture ", texture.uri(),
                      " is left out: ", image.status().message())});
  }
  return entry->second;
}

size_t MaterialTable::AddTexture(const std::shared_ptr<const Image>& image) {
  const auto [entry, added] = by_image_.try_emplace(image, images_.size());
  if (!added) return entry->second;
  images_.Add()
      .Field("bufferView", buffer_.AddView(image->bytes))
      .Field("mimeType", image->media_type)
      .Close('}');
  const std::string_view extension =
      image->media_type == "image/webp"   ? "EXT_texture_webp"
      : image->media_type == "image/ktx2" ? "KHR_texture_basisu"
                                          : "";
  JsonWriter& json = textures_.Add();
  if (extension.empty()) {
    json.Field("source", entry->second);
  } else {
    buffer_.Require(extension);
    json.Key("extensions")
        .Open('{')
        .Key(extension)
        .Open('{')
        .Field("source", entry->second)
        .Close('}')
        .Close('}');
  }
  json.Close('}');
  return entry->second;
}

void MaterialTable::WriteTexture(std::string_view key,
                                 const v1::Texture& texture, JsonWriter& json) {
  constexpr std::string_view kTransform = "KHR_texture_transform";
  const std::optional<size_t> index = IndexOf(texture);
  if (!index) return;
  json.Key(key).Open('{').Field("index", *index);
  if (texture.repeat_u() != 1 || texture.repeat_v() != 1) {
    buffer_.Use(kTransform);
    json.Key("extensions").Open('{').Key(kTransform).Open('{');
    json.List("scale", texture.repeat_u(), texture.repeat_v())
        .Close('}')
        .Close('}');
  }
  json.Close('}');
}

void MaterialTable::WriteTo(JsonWriter& json) const {
  materials_.WriteTo("materials", json);
  textures_.WriteTo("textures", json);
  images_.WriteTo("images", json);
}

}  // namespace lintel::gltf
