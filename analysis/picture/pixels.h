#ifndef LINTEL_ANALYSIS_PICTURE_PIXELS_H_
#define LINTEL_ANALYSIS_PICTURE_PIXELS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace lintel {

// An image: rows of red, green, blue and alpha bytes in sRGB, from the top.
struct Pixels {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> bytes;
};

// Decodes a PNG, a JPEG or a WebP. Fails for a damaged one, and for one of over
// 8,192 by 8,192 pixels.
absl::StatusOr<Pixels> DecodeImage(std::string_view media_type,
                                   std::string_view file);

// Both encoders return "" if they fail. Without `alpha`, the PNG is opaque.
std::string EncodePng(const Pixels& pixels, bool alpha);
// Colour is not subsampled, since the image may be a map of normals.
std::string EncodeJpeg(const Pixels& pixels);

}  // namespace lintel

#endif  // LINTEL_ANALYSIS_PICTURE_PIXELS_H_
