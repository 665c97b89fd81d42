#ifndef LINTEL_SERVER_WEB_SITE_H_
#define LINTEL_SERVER_WEB_SITE_H_

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/options.h"
#include "server/web/grpc_bridge.h"

namespace lintel::server {

// HTTP headers, by their names in lower case.
using Headers = std::map<std::string, std::string>;

struct HttpRequest {
  std::string_view method;
  std::string_view target;
  Headers headers;
  std::string_view body;
  // True if the request came over TLS.
  bool secure = false;
  // If false, a gRPC-Web call is refused with UNAVAILABLE.
  bool has_room_for_call = true;
};

struct HttpResponse {
  int status = 200;
  Headers headers;
  std::string body;
  // If not null, this call's frames are the body.
  std::shared_ptr<GrpcBridge::Call> call;
};

// Checks a value for --allow-origin, and returns it as browsers send it: in
// lower case, with no default port or trailing slash.
absl::StatusOr<std::string> ParseOrigin(std::string_view text);

// What the HTTP port answers: probes, the viewer's files and gRPC-Web. The last
// two are only for the server's own pages and the allowed origins, so that
// another site cannot use a visitor's browser to reach it. Thread-safe.
class Site {
 public:
  // The function that gives the plain text of each path. An error is served
  // with the status 503.
  using Probes =
      std::map<std::string, std::function<absl::StatusOr<std::string>()>,
               std::less<>>;

  // `options` and `bridge` must outlive this.
  Site(const ServerOptions& options, Probes probes, GrpcBridge& bridge)
      : options_(options), probes_(std::move(probes)), bridge_(bridge) {}

  HttpResponse Answer(const HttpRequest& request) const;

 private:
  bool IsOwnHost(std::string_view host) const;
  HttpResponse AnswerTrusted(const HttpRequest& request,
                             std::string_view path) const;
  HttpResponse StartCall(const HttpRequest& request,
                         std::string_view path) const;

  const ServerOptions& options_;
  const Probes probes_;
  GrpcBridge& bridge_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_WEB_SITE_H_
