#ifndef LINTEL_ANALYSIS_COLOR_H_
#define LINTEL_ANALYSIS_COLOR_H_

#include <array>
#include <string>
#include <string_view>

namespace lintel {

// Red, green and blue, each from 0 to 1.
using Rgb = std::array<float, 3>;

// Convert from and to the form "#rrggbb". A channel that cannot be read is 1.
Rgb RgbOf(std::string_view color);
std::string ColorOf(const Rgb& srgb);

// Convert from sRGB to linear light, and back.
Rgb Linear(Rgb srgb);
Rgb Srgb(Rgb linear);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_COLOR_H_
