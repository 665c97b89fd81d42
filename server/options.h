#ifndef LINTEL_SERVER_OPTIONS_H_
#define LINTEL_SERVER_OPTIONS_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/time/time.h"
#include "kernel/scene/limit.h"
#include "server/process/address.h"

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

// For a server that is one of several on a database.
struct ClusterOptions {
  // A PostgreSQL URL. Empty: the server is alone.
  std::string database;
  // Where the others reach this one. Absent: where it listens, with the
  // machine's name in place of a wildcard.
  std::optional<Address> advertised;
  // Its sessions pass to others when it has been silent for this long.
  absl::Duration lease = absl::Seconds(5);
  // With TLS, the path of the authorities that sign the others' certificates,
  // and the name that those bear. Empty: the system's, and each one's host.
  std::string peer_roots;
  std::string peer_name;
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
  // With neither this nor a database, every session is ephemeral. With both,
  // the folder only keeps word of the builds that crashed.
  std::string data_folder;
  ClusterOptions cluster;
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
