#ifndef LINTEL_SERVER_HTTP_SERVER_H_
#define LINTEL_SERVER_HTTP_SERVER_H_

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "server/address.h"

namespace lintel::server {

// Serves plain text to GET requests, on a thread of its own, until destroyed.
class HttpServer {
 public:
  // The body of each path. An error is served with the status 503.
  using Pages =
      std::map<std::string, std::function<absl::StatusOr<std::string>()>,
               std::less<>>;

  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(
      const Address& address, Pages pages);

  virtual ~HttpServer() = default;
  virtual int port() const = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_HTTP_SERVER_H_
