#ifndef LINTEL_WIRE_SESSION_ID_H_
#define LINTEL_WIRE_SESSION_ID_H_

#include <algorithm>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"

// The rules for session ids, which clients and servers share.

namespace lintel {

inline constexpr char kSessionHeader[] = "x-lintel-session";
inline constexpr size_t kMaxSessionIdLength = 128;

// True if a session id may contain `c`. These characters are safe in a header,
// a URL and a command line.
inline bool IsSessionIdCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '.' || c == '_' || c == '-';
}

inline absl::Status CheckSessionId(std::string_view id) {
  if (!id.empty() && id.size() <= kMaxSessionIdLength &&
      std::ranges::all_of(id, IsSessionIdCharacter)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      "session_id must be 1 to 128 letters, digits, '.', '_' or '-'");
}

}  // namespace lintel

#endif  // LINTEL_WIRE_SESSION_ID_H_
