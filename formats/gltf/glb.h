#ifndef LINTEL_FORMATS_GLTF_GLB_H_
#define LINTEL_FORMATS_GLTF_GLB_H_

#include <string>

#include "absl/status/statusor.h"
#include "formats/model.h"

namespace lintel {

// Writes binary glTF 2.0, with nothing compressed or quantised.
//
// Each visible node is a glTF node with `extras.id` and `extras.kind`, and its
// parts are children without them. Equal meshes are stored once. Equal models
// give equal bytes. Fails only beyond the format's limit of 4 GiB.
absl::StatusOr<std::string> WriteGlb(const Model& model);

// The same, with EXT_meshopt_compression. It decodes to the same numbers.
absl::StatusOr<std::string> WriteCompressedGlb(const Model& model);

}  // namespace lintel

#endif  // LINTEL_FORMATS_GLTF_GLB_H_
