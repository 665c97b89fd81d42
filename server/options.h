#ifndef LINTEL_SERVER_OPTIONS_H_
#define LINTEL_SERVER_OPTIONS_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/time/time.h"
#include "kernel/scene/limit.h"
#include "server/address.h"

namespace lintel::server {

// Paths of PEM files.
struct TlsFiles {
  std::string certificate;
  std::string key;
  // If given, every client must show a certificate that one of these signed.
  std::string client_roots;
};

// Paths. With no tokens everyone may do everything, and with no key there are
// no signed tokens.
struct TokenFiles {
  std::string tokens;
  std::string signing_key;
};

struct ServerOptions {
  // SceneService, health and reflection.
  Address grpc;
  // Metrics, health, gRPC-Web and the viewer.
  Address http;
  // If that is taken, a free port on loopback will do.
  bool any_http_port = false;
  // The sites, other than the server's own, whose pages may call it.
  std::vector<std::string> allowed_origins;
  // The content of the viewer's files, by name. It must outlive the server.
  std::map<std::string, std::string_view, std::less<>> viewer;
  // Empty: every session is ephemeral.
  std::string data_folder;
  // For geometry. 0 means one for each core.
  int threads = 0;
  Limits limits;

  TokenFiles access;
  TlsFiles tls;
  // Allows an address beyond loopback with no tokens.
  bool insecure = false;

  // A stored session leaves memory after this long with no use and no viewer.
  absl::Duration idle_time = absl::Minutes(5);
  // Work on one session that takes longer makes the server unhealthy.
  absl::Duration stuck_time = absl::Minutes(5);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_OPTIONS_H_
