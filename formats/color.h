#ifndef LINTEL_FORMATS_COLOR_H_
#define LINTEL_FORMATS_COLOR_H_

#include <array>
#include <string>
#include <string_view>

namespace lintel {

// Each from 0 to 1.
using Rgb = std::array<float, 3>;

// These two are of "#rrggbb".
Rgb RgbOf(std::string_view color);
std::string ColorOf(const Rgb& srgb);

Rgb Linear(Rgb srgb);
Rgb Srgb(Rgb linear);

}  // namespace lintel

#endif  // LINTEL_FORMATS_COLOR_H_
