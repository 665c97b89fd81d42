#include "analysis/picture/finishes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "analysis/color.h"

namespace lintel::picture {
namespace {

// A larger texture is halved until it is within this many pixels each way.
constexpr int kLargestTexture = 1024;

Vec3 LinearOf(std::string_view color) {
  const auto [red, green, blue] = Linear(RgbOf(color));
  return {red, green, blue};
}

double LinearOfByte(uint8_t byte) {
  static const std::array<float, 256> kTable = [] {
    std::array<float, 256> table;
    for (int i = 0; i < 256; ++i) table[i] = Linear({i / 255.0F})[0];
    return table;
  }();
  return kTable[byte];
}

// Colours are averaged as squares, which is close to linear light.
Pixels Halved(const Pixels& image) {
  Pixels half = {(image.width + 1) / 2, (image.height + 1) / 2};
  half.bytes.resize(size_t{4} * half.width * half.height);
  for (size_t i = 0; i < half.bytes.size(); ++i) {
    const int x = 2 * (i / 4 % half.width);
    const int y = 2 * (i / 4 / half.width);
    const bool is_alpha = i % 4 == 3;
    int sum = 0;
    for (const size_t row : {y, std::min(y + 1, image.height - 1)}) {
      for (const size_t column : {x, std::min(x + 1, image.width - 1)}) {
        const int value = image.bytes[4 * (row * image.width + column) + i % 4];
        sum += is_alpha ? value : value * value;
      }
    }
    half.bytes[i] = std::lround(is_alpha ? sum / 4.0 : std::sqrt(sum / 4.0));
  }
  return half;
}

}  // namespace

Texture::Texture(Pixels pixels) {
  while (std::max(pixels.width, pixels.height) > kLargestTexture) {
    pixels = Halved(pixels);
  }
  levels_.push_back(std::move(pixels));
  while (levels_.back().bytes.size() > 4) {
    levels_.push_back(Halved(levels_.back()));
  }
}

Color Texture::At(Vec2 uv, double spread) const {
  if (!std::isfinite(uv.x + uv.y)) uv = {};
  const int level =
      std::ilogb(std::clamp(spread * levels_.front().width, 1.0, 1e6));
  const Pixels& image = levels_[std::clamp<int>(level, 0, levels_.size() - 1)];
  // A whole repeat is added, so that the pixel before the first is the last.
  const double x = (uv.x - std::floor(uv.x) + 1) * image.width - 0.5;
  const double y = (uv.y - std::floor(uv.y) + 1) * image.height - 0.5;
  const int left = x;
  const int top = y;
  Color mean = {{}, 0};
  for (const int row : {top, top + 1}) {
    for (const int column : {left, left + 1}) {
      const uint8_t* const pixel =
          &image.bytes[4 * (row % image.height * image.width +
                            column % image.width)];
      const double weight =
          (1 - std::abs(x - column)) * (1 - std::abs(y - row));
      mean.rgb = mean.rgb + Vec3{LinearOfByte(pixel[0]), LinearOfByte(pixel[1]),
                                 LinearOfByte(pixel[2])} *
                                weight;
      mean.alpha += pixel[3] * weight / 255;
    }
  }
  return mean;
}

Color Finish::At(Vec2 uv, double spread) const {
  Color result = {color, is_clear ? material->opacity() : 1};
  if (texture != nullptr) {
    const Vec2 repeats = {material->texture().repeat_u(),
                          material->texture().repeat_v()};
    const Color texel = texture->At({uv.x * repeats.x, uv.y * repeats.y},
                                    spread * Length(repeats) / 2);
    result = {Scaled(color, texel.rgb),
              is_clear ? result.alpha * texel.alpha : 1};
  }
  // Nothing is wholly black, so that every surface shows the light that it
  // gets.
  result.rgb = result.rgb + Vec3{1e-3, 1e-3, 1e-3};
  if (material->has_alpha_cutoff()) {
    result.alpha = result.alpha < material->alpha_cutoff() ? 0 : 1;
  }
  return result;
}

const Finish& Finishes::Of(const v1::Material& material) {
  const auto [entry, added] = finishes_.try_emplace(&material);
  if (!added) return entry->second;
  const Texture* const texture = TextureAt(material.texture().uri());
  const bool untinted =
      texture != nullptr && material.texture().replaces_color();
  const bool has_holes = texture != nullptr && (material.has_alpha_cutoff() ||
                                                material.alpha_blends());
  return entry->second = {&material,
                          untinted ? Vec3{1, 1, 1} : LinearOf(material.color()),
                          LinearOf(material.emissive()), texture,
                          material.opacity() < 1 || has_holes};
}

// Without a folder of assets no image is expected, so a missing one raises no
// warning.
const Texture* Finishes::TextureAt(std::string_view uri) {
  if (uri.empty() || !library_.find_image || Work::Halted()) return nullptr;
  const auto [entry, added] = textures_.try_emplace(uri);
  if (added) {
    const auto image = library_.find_image(uri, /*plain=*/true);
    absl::StatusOr<Pixels> pixels =
        image.ok() ? DecodeImage((*image)->media_type, (*image)->bytes)
                   : image.status();
    if (pixels.ok()) {
      memory_.Holds(bytes_ +=
                    entry->second.emplace(*std::move(pixels)).bytes());
    } else {
      warnings_.push_back({"texture-missing",
                           {},
                           absl::StrCat("the texture ", uri, " is left out: ",
                                        pixels.status().message())});
    }
  }
  return entry->second ? &*entry->second : nullptr;
}

}  // namespace lintel::picture
