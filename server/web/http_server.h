#ifndef LINTEL_SERVER_WEB_HTTP_SERVER_H_
#define LINTEL_SERVER_WEB_HTTP_SERVER_H_

#include <memory>

#include "absl/status/statusor.h"
#include "server/options.h"
#include "server/web/site.h"

namespace lintel::server {

// Serves a site over HTTP/1.1, on a thread of its own, until destroyed. With a
// certificate, it also takes TLS on the same port.
class HttpServer {
 public:
  // `site` must outlive the server, and its bridge be closed before the server
  // is destroyed. The TLS files are read again as they change.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(
      const Address& address, const TlsFiles& tls, const Site& site);

  virtual ~HttpServer() = default;
  virtual int port() const = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_WEB_HTTP_SERVER_H_
