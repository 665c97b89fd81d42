#ifndef LINTEL_FORMATS_JSON_EXTENSIONS_H_
#define LINTEL_FORMATS_JSON_EXTENSIONS_H_

#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace lintel {

// Parses Protobuf JSON into `message`.
//
// A node's `extensions` map holds plugins' messages as bytes, which Protobuf
// JSON spells in base64. If a message's type is linked into this program, its
// JSON is accepted as well: {"extensions": {"my.Ball": {"radius": 1}}}.
absl::Status ParseWithExtensions(std::string_view json,
                                 google::protobuf::Message& message);

}  // namespace lintel

#endif  // LINTEL_FORMATS_JSON_EXTENSIONS_H_
