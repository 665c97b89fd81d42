#ifndef LINTEL_FORMATS_NATIVE_NATIVE_H_
#define LINTEL_FORMATS_NATIVE_NATIVE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/scene.pb.h"

// Reads and writes Lintel's own scene files. Each holds one lintel.v1.Scene:
// a .lintel file in Protobuf's binary form, and a .lintel.json file as Protobuf
// JSON. Both keep everything that clients have set and no derived geometry.
// Equal scenes give equal bytes.

namespace lintel {

// True if `bytes` start as a .lintel file does. The rest is not checked.
bool LooksLikeLintelBinary(std::string_view bytes);

absl::StatusOr<v1::Scene> ReadLintelBinary(std::string_view bytes);
absl::StatusOr<v1::Scene> ReadLintelJson(std::string_view text);

absl::StatusOr<std::string> WriteLintelBinary(const Model& model);
absl::StatusOr<std::string> WriteLintelJson(const Model& model);

}  // namespace lintel

#endif  // LINTEL_FORMATS_NATIVE_NATIVE_H_
