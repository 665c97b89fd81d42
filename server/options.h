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

// The paths of the tokens file and the signing key. With no tokens everyone may
// do everything, and with no key there are no signed tokens.
struct TokenFiles {
  std::string tokens;
  std::string signing_key;
};

// The options of a replica: one of several servers that share a database.
struct ClusterOptions {
  // A PostgreSQL URL. If it is empty, the server runs alone.
  std::string database;
  // The address at which other replicas reach this one. The default is the gRPC
  // address, with the machine's name in place of a wildcard.
  std::optional<Address> advertised;
  // A replica's sessions pass to others when it has been silent for this long.
  absl::Duration lease = absl::Seconds(5);
  // With TLS, the path of the authorities that sign other replicas'
  // certificates, and the name that those certificates bear. The defaults are
  // the system's authorities and each replica's host.
  std::string peer_roots;
  std::string peer_name;
};

struct ServerOptions {
  // The address for SceneService, health and reflection.
  Address grpc;
  // The address for metrics, health, gRPC-Web and the viewer.
  Address http;
  // If true and `http` cannot be bound, a free port on loopback is used.
  bool any_http_port = false;
  // The sites, other than the server's own, whose pages may call it.
  std::vector<std::string> allowed_origins;
  // The content of the viewer's files, by name. It must outlive the server.
  std::map<std::string, std::string_view, std::less<>> viewer;
  // The folder in which sessions are stored. With neither this nor a database,
  // every session is ephemeral. With both, the folder only records which builds
  // crashed.
  std::string data_folder;
  ClusterOptions cluster;
  // The number of threads that build geometry. 0 means one for each core.
  int threads = 0;
  Limits limits;

  TokenFiles access;
  TlsFiles tls;
  // Allows an address beyond loopback with no tokens.
  bool insecure = false;

  // A stored session leaves memory after this long with no use and no viewer.
  absl::Duration idle_time = absl::Minutes(5);
  // The server is unhealthy if a commit takes longer than this, and not alive
  // if it has no free thread for as long.
  absl::Duration stuck_time = absl::Minutes(5);
  // The deadline for stopping. Server::Stop takes under a tenth of it, unless
  // the store is slow.
  absl::Duration stop_time = absl::Seconds(20);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_OPTIONS_H_
