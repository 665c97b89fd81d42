#ifndef LINTEL_FORMATS_NATIVE_NATIVE_H_
#define LINTEL_FORMATS_NATIVE_NATIVE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "analysis/model.h"
#include "lintel/v1/scene.pb.h"

// Lintel's own scene files: a lintel.v1.Scene, in binary or as Protobuf JSON.
// Both hold all authored state, and equal scenes give equal bytes.

namespace lintel {

bool LooksLikeLintelBinary(std::string_view bytes);

absl::StatusOr<v1::Scene> ReadLintelBinary(std::string_view bytes);
absl::StatusOr<v1::Scene> ReadLintelJson(std::string_view text);

absl::StatusOr<std::string> WriteLintelBinary(const Model& model);
absl::StatusOr<std::string> WriteLintelJson(const Model& model);

}  // namespace lintel

#endif  // LINTEL_FORMATS_NATIVE_NATIVE_H_
