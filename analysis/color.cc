#include "analysis/color.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"

namespace lintel {

Rgb RgbOf(std::string_view color) {
  Rgb rgb = {1, 1, 1};
  for (size_t i = 0; i < 3 && color.size() == 7; ++i) {
    if (int byte = 0; absl::SimpleHexAtoi(color.substr(1 + 2 * i, 2), &byte)) {
      rgb[i] = byte / 255.0F;
    }
  }
  return rgb;
}

std::string ColorOf(const Rgb& srgb) {
  std::string color = "#";
  for (const float value : srgb) {
    absl::StrAppendFormat(&color, "%02x",
                          std::lround(255 * std::clamp(value, 0.0F, 1.0F)));
  }
  return color;
}

Rgb Linear(Rgb srgb) {
  for (float& value : srgb) {
    value = value <= 0.04045 ? value / 12.92
                             : std::pow((value + 0.055) / 1.055, 2.4);
  }
  return srgb;
}

Rgb Srgb(Rgb linear) {
  for (float& value : linear) {
    value = value <= 0.0031308 ? value * 12.92
                               : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
  }
  return linear;
}

}  // namespace lintel
