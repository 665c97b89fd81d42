#ifndef LINTEL_SERVER_PROCESS_ADDRESS_H_
#define LINTEL_SERVER_PROCESS_ADDRESS_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lintel::server {

// Where to listen.
struct Address {
  // From HOST:PORT. An IPv6 host is in brackets.
  static absl::StatusOr<Address> Parse(std::string_view text);

  std::string ToString() const;
  // Names other than "localhost" are not looked up, and do not count.
  bool IsLoopback() const;

  std::string host = "127.0.0.1";
  // 0 asks the system for a free one.
  int port = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_PROCESS_ADDRESS_H_
