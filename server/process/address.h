#ifndef LINTEL_SERVER_PROCESS_ADDRESS_H_
#define LINTEL_SERVER_PROCESS_ADDRESS_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lintel::server {

// A host and a TCP port.
struct Address {
  // Parses HOST:PORT. An IPv6 host is in brackets, as in "[::1]:7450".
  static absl::StatusOr<Address> Parse(std::string_view text);

  std::string ToString() const;
  // True for a loopback IP address or "localhost". No other name is looked up.
  bool IsLoopback() const;

  std::string host = "127.0.0.1";
  // 0 asks the system for a free port.
  int port = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_PROCESS_ADDRESS_H_
