#include "server/assets/plain_image.h"

#include <webp/decode.h>

#include <cstdint>
#include <utility>

#include "analysis/picture/pixels.h"
#include "wire/status_macros.h"

namespace lintel::assets {

absl::StatusOr<std::shared_ptr<const Image>> AsPlainImage(
    std::shared_ptr<const Image> image) {
  if (image->media_type == "image/ktx2") {
    return absl::UnimplementedError(
        "it is KTX2, which only a compressed GLB may hold; put a PNG, JPEG or "
        "WebP of the same name beside it");
  }
  if (image->media_type != "image/webp") return image;
  ASSIGN_OR_RETURN(const Pixels pixels,
                   DecodeImage(image->media_type, image->bytes));
  WebPBitstreamFeatures facts;
  WebPGetFeatures(reinterpret_cast<const uint8_t*>(image->bytes.data()),
                  image->bytes.size(), &facts);
  Image plain = facts.has_alpha != 0
                    ? Image{"image/png", EncodePng(pixels, /*alpha=*/true)}
                    : Image{"image/jpeg", EncodeJpeg(pixels)};
  if (plain.bytes.empty()) {
    return absl::InvalidArgumentError("it is a WebP that cannot be converted");
  }
  return std::make_shared<const Image>(std::move(plain));
}

}  // namespace lintel::assets
