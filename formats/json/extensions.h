#ifndef LINTEL_FORMATS_JSON_EXTENSIONS_H_
#define LINTEL_FORMATS_JSON_EXTENSIONS_H_

#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace lintel {

// Reads Protobuf JSON. An entry of `extensions` may then be the JSON of its
// message in place of base64, if that type is part of this program.
absl::Status ParseWithExtensions(std::string_view json,
                                 google::protobuf::Message& message);

}  // namespace lintel

#endif  // LINTEL_FORMATS_JSON_EXTENSIONS_H_
