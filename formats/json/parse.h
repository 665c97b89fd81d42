#ifndef LINTEL_FORMATS_JSON_PARSE_H_
#define LINTEL_FORMATS_JSON_PARSE_H_

#include <simdjson.h>

#include <string>

#include "absl/status/statusor.h"

namespace lintel {

// Parses UTF-8, or says where and why it is not JSON. It takes two things that
// JavaScript writes and simdjson alone refuses: integers beyond 64 bits, and
// half a surrogate pair, which becomes U+FFFD. The result lives until `parser`
// is next used.
absl::StatusOr<simdjson::dom::element> ParseJson(const std::string& text,
                                                 simdjson::dom::parser& parser);

}  // namespace lintel

#endif  // LINTEL_FORMATS_JSON_PARSE_H_
