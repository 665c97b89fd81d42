#include "server/assets/plain_image.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace lintel::assets {
namespace {

constexpr int64_t kMostPixels = int64_t{8192} * 8192;

// Rows of red, green, blue and alpha bytes, from the top.
struct Pixels {
  int width;
  int height;
  std::vector<uint8_t> bytes;
};

// Both encoders return "" if they fail.

std::string EncodePng(const Pixels& pixels) {
  png_image png = {.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(pixels.width),
                   .height = static_cast<png_uint_32>(pixels.height),
                   .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string file(size, 0);
  const bool written =
      png_image_write_to_memory(&png, file.data(), &size, 0,
                                pixels.bytes.data(), 0, nullptr) != 0;
  return file.substr(0, written ? size : 0);
}

// Colour is not subsampled, since the image may be a map of normals.
std::string EncodeJpeg(const Pixels& pixels) {
  const std::unique_ptr<void, void (*)(tjhandle)> encoder(
      tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, 90);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
  unsigned char* file = nullptr;
  size_t size = 0;
  const int error =
      tj3Compress8(encoder.get(), pixels.bytes.data(), pixels.width, 0,
                   pixels.height, TJPF_RGBA, &file, &size);
  const std::unique_ptr<void, void (*)(void*)> owner(file, tj3Free);
  return error == 0 ? std::string(file, file + size) : "";
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Image>> AsPlainImage(
    std::shared_ptr<const Image> image) {
  if (image->media_type == "image/ktx2") {
    return absl::UnimplementedError(
        "it is KTX2, which only a compressed GLB may hold; put a PNG, JPEG or "
        "WebP of the same name beside it");
  }
  if (image->media_type != "image/webp") return image;
  const auto* const file =
      reinterpret_cast<const uint8_t*>(image->bytes.data());
  absl::Status damaged =
      absl::InvalidArgumentError("it is a WebP that cannot be decoded");
  WebPBitstreamFeatures facts;
  if (WebPGetFeatures(file, image->bytes.size(), &facts) != VP8_STATUS_OK) {
    return damaged;
  }
  const int64_t count = int64_t{facts.width} * facts.height;
  if (count > kMostPixels) {
    return absl::OutOfRangeError("it has over 8192 by 8192 pixels");
  }
  Pixels pixels = {facts.width, facts.height, std::vector<uint8_t>(4 * count)};
  if (WebPDecodeRGBAInto(file, image->bytes.size(), pixels.bytes.data(),
                         pixels.bytes.size(), 4 * facts.width) == nullptr) {
    return damaged;
  }
  Image plain = facts.has_alpha != 0 ? Image{"image/png", EncodePng(pixels)}
                                     : Image{"image/jpeg", EncodeJpeg(pixels)};
  if (plain.bytes.empty()) return damaged;
  return std::make_shared<const Image>(std::move(plain));
}

}  // namespace lintel::assets
