#ifndef LINTEL_FORMATS_JSON_TEXT_H_
#define LINTEL_FORMATS_JSON_TEXT_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lintel {

// Returns text as UTF-8 with no byte-order mark. It may come with one, or as
// UTF-16 of either order. Bytes that are neither are passed on as they are.
absl::StatusOr<std::string> DecodeText(std::string bytes);

// Says where and why `text`, which a parser has refused, is not JSON.
absl::Status ExplainBadJson(std::string_view text);

}  // namespace lintel

#endif  // LINTEL_FORMATS_JSON_TEXT_H_
