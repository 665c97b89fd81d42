#ifndef LINTEL_SERVER_ASSETS_PLAIN_IMAGE_H_
#define LINTEL_SERVER_ASSETS_PLAIN_IMAGE_H_

#include <memory>

#include "absl/status/statusor.h"
#include "kernel/schedule/engine.h"

namespace lintel::assets {

// Returns the image as a PNG or a JPEG. A WebP becomes a JPEG, or a PNG if it
// has an alpha channel. Fails for a KTX2, for a damaged WebP, and for one of
// over 8,192 by 8,192 pixels.
absl::StatusOr<std::shared_ptr<const Image>> AsPlainImage(
    std::shared_ptr<const Image> image);

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_PLAIN_IMAGE_H_
