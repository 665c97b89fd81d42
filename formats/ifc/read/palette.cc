#include "formats/ifc/read/palette.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "analysis/color.h"
#include "formats/ifc/model/products.h"
#include "formats/json/text.h"

namespace lintel::ifc {
namespace {

// Returns a name such as "Masonry - Brick" as "masonry-brick".
std::string SlugOf(std::string_view name) {
  std::string slug;
  for (const char letter : Truncated(name, 100)) {
    if (absl::ascii_isalnum(letter) || !absl::ascii_isascii(letter)) {
      slug += absl::ascii_tolower(letter);
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() || slug == "surface" ? "material" : slug;
}

float Share(double value) { return std::clamp(value, 0.0, 1.0); }

}  // namespace

v1::Material Palette::MaterialOf(Paint paint) const {
  v1::Material material;
  material.set_color("#c9c6bf");
  double opacity = 1;
  if (paint.style()) {
    StepReader reader(file_);
    const auto style = reader.As<IfcSurfaceStyle>(paint.style());
    if (!style.name.empty()) material.set_name(style.name);
    for (const Ref each : style.styles) {
      const TypeId type = reader.TypeOf(each);
      if (type != kType<IfcSurfaceStyleShading> &&
          type != TypeIdOf("IfcSurfaceStyleRendering")) {
        continue;
      }
      const auto shading = reader.As<IfcSurfaceStyleShading>(each);
      const auto rgb = reader.Get<IfcColourRgb>(shading.colour);
      if (reader.ok()) {
        material.set_color(
            ColorOf({Share(rgb.red), Share(rgb.green), Share(rgb.blue)}));
      }
      opacity = std::round(100 * (1 - Share(shading.transparency))) / 100;
    }
  } else if (paint) {
    material.set_color(absl::StrFormat("#%06x", paint.rgb()));
    opacity = paint.opacity();
  }
  // Some programs make glass wholly clear, which would hide it.
  if (opacity < 1) material.set_opacity(std::max(opacity, 0.1));
  material.set_roughness(opacity < 1 ? 0.1 : 0.85);
  return material;
}

std::string Palette::Add(v1::Material material) {
  std::string& id = by_content_[material.SerializeAsString()];
  if (!id.empty()) return id;
  id = SlugOf(material.has_name() ? material.name()
                                  : "colour " + material.color());
  // No slug has an underscore.
  if (const int count = ++namesakes_[id]; count > 1) {
    absl::StrAppendFormat(&id, "_%d", count);
  }
  materials_[id] = std::move(material);
  return id;
}

std::string Palette::IdOf(Paint paint) {
  if (!paint) return "";
  std::string& id = ids_[{{}, paint}];
  return id.empty() ? id = Add(MaterialOf(paint)) : id;
}

std::string Palette::IdOf(Ref material, Paint otherwise) {
  if (!material) return "";
  const auto own = relations_.material_styles.find(material);
  const Paint paint = own != relations_.material_styles.end()
                          ? Paint::OfStyle(own->second)
                          : otherwise;
  std::string& id = ids_[{material, paint}];
  if (!id.empty()) return id;
  v1::Material made = MaterialOf(paint);
  if (std::string name = StepReader(file_).Get<IfcMaterial>(material).name;
      !name.empty()) {
    made.set_name(std::move(name));
  }
  return id = Add(std::move(made));
}

std::string Palette::IdOfUnpainted(const Product& product) {
  return product.body.paint ? IdOf(product.body.paint)
                            : IdOf(product.makeup.material, {});
}

void Palette::MakeDoubleSided(const std::string& id) {
  if (!id.empty()) materials_.at(id).set_double_sided(true);
}

google::protobuf::RepeatedPtrField<v1::Layer> Palette::LayersOf(
    const Product& product, Paint paint, double thickness) {
  constexpr double kThinnest = 1e-4;
  std::vector<Makeup::Layer> given = product.makeup.layers;
  std::erase_if(given, [](const Makeup::Layer& each) {
    return each.thickness < kThinnest;
  });
  for (const Makeup::Layer& each : given) thickness -= each.thickness;
  google::protobuf::RepeatedPtrField<v1::Layer> layers;
  if (given.size() > 16 || std::abs(thickness) > kThinnest) return layers;
  for (const Makeup::Layer& each : given) {
    v1::Layer& layer = *layers.Add();
    layer.set_thickness(std::round(each.thickness * 1e9) / 1e9);
    if (each.material) layer.set_material(IdOf(each.material, paint));
  }
  return layers;
}

Paint MainPaint(const Faceted& surface, absl::FunctionRef<bool(Paint)> wanted) {
  std::map<Paint, double> areas;
  for (size_t i = 0; i < surface.triangles.size(); ++i) {
    const auto [a, b, c] = surface.CornersOf(surface.triangles[i]);
    areas[surface.paints[i]] += Length(Cross(b - a, c - a));
  }
  std::erase_if(areas, [&](const auto& entry) { return !wanted(entry.first); });
  if (areas.empty()) return {};
  return std::ranges::max_element(areas, {},
                                  [](const auto& each) { return each.second; })
      ->first;
}

}  // namespace lintel::ifc
