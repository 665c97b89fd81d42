#ifndef LINTEL_SERVER_SERVER_H_
#define LINTEL_SERVER_SERVER_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "kernel/schedule/engine.h"
#include "lintel/v1/service.pb.h"
#include "server/address.h"

namespace lintel::server {

struct ServerOptions {
  // SceneService, health and reflection.
  Address grpc;
  // /metrics and /healthz.
  Address http;
  // For geometry. 0 means one for each core.
  int threads = 0;
};

// A running server. Destroying it ends every stream and stops it. Thread-safe.
class Server {
 public:
  // `engine` must outlive the server.
  static absl::StatusOr<std::unique_ptr<Server>> Start(
      const Engine& engine, const ServerOptions& options);

  virtual ~Server() = default;

  // With the ports that were really taken.
  virtual const Address& grpc_address() const = 0;
  virtual const Address& http_address() const = 0;

  // CreateSession, from the content of a scene file.
  virtual absl::StatusOr<v1::Session> Open(std::string id, std::string file,
                                           v1::Units units) = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SERVER_H_
