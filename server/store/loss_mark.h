#ifndef LINTEL_SERVER_STORE_LOSS_MARK_H_
#define LINTEL_SERVER_STORE_LOSS_MARK_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

// A store that has lost acknowledged changes to a session puts a mark before
// the last header that it still has. The header then fails its checksum, so
// every release treats the session as damaged until the mark is taken off.

namespace lintel::server {

// No serialised message starts with this, since its wire type, 7, is not valid.
inline constexpr std::string_view kLossMark = "?changes lost?";

// Returns the header that is under the mark, or nullopt if there is no mark.
// That header is empty if the session's creation was lost too.
inline std::optional<std::string_view> UnderLossMark(std::string_view header) {
  if (!absl::ConsumePrefix(&header, kLossMark)) return std::nullopt;
  return header;
}

// Returns the header with one mark, whether or not it had one before.
inline std::string WithLossMark(std::string_view header) {
  return absl::StrCat(kLossMark, absl::StripPrefix(header, kLossMark));
}

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_LOSS_MARK_H_
