#ifndef LINTEL_SERVER_ASSETS_MODEL_READER_H_
#define LINTEL_SERVER_ASSETS_MODEL_READER_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "kernel/schedule/engine.h"
#include "systems/item/asset.h"

namespace lintel::assets {

// Returns the bytes as an image. Fails unless they begin like PNG, JPEG, WebP
// or KTX2.
absl::StatusOr<std::shared_ptr<const Image>> ReadImage(std::string bytes);

struct ModelFile {
  AssetModel model;
  std::vector<absl::StatusOr<std::shared_ptr<const Image>>> images;
};

// Makes one mesh of a GLB's scene, with no animation applied. A node or mesh
// named "cutout" goes to `model.cutout` instead. An image of an unknown type,
// or outside the file, is an error in `images` alone. `uri` is how its images
// will be asked for. An error's message is a phrase, such as "it is cut short".
absl::StatusOr<ModelFile> ReadModel(std::string_view bytes,
                                    std::string_view uri,
                                    const Materials& catalogue);

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_MODEL_READER_H_
