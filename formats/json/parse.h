#ifndef LINTEL_FORMATS_JSON_PARSE_H_
#define LINTEL_FORMATS_JSON_PARSE_H_

#include <simdjson.h>

#include <string>

#include "absl/status/statusor.h"

namespace lintel {

// Parses UTF-8 `text` as JSON. An error gives the line, the column and the
// reason. The result is valid until `parser` is next used or is destroyed.
//
// Everything that JavaScript's JSON.stringify writes is accepted: an integer
// beyond 64 bits becomes a double, and half a surrogate pair, such as "\ud83d",
// becomes U+FFFD.
absl::StatusOr<simdjson::dom::element> ParseJson(const std::string& text,
                                                 simdjson::dom::parser& parser);

}  // namespace lintel

#endif  // LINTEL_FORMATS_JSON_PARSE_H_
