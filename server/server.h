#ifndef LINTEL_SERVER_SERVER_H_
#define LINTEL_SERVER_SERVER_H_

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "kernel/schedule/engine.h"
#include "lintel/v1/service.pb.h"
#include "server/options.h"

namespace lintel::server {

// A running server. Have one at a time in a process. Thread-safe.
//
// Destroying it fails readiness, refuses new calls, tells streams to reconnect,
// and waits for the work that it has accepted.
class Server {
 public:
  // `engine` must outlive the server.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Engine& engine,
                                                       ServerOptions options);

  virtual ~Server() = default;

  // Return the addresses with the ports that were bound, even if 0 was asked
  // for.
  virtual const Address& grpc_address() const = 0;
  virtual const Address& http_address() const = 0;

  // Creates a session for the default tenant from the content of a scene file.
  // If session `id` was opened from the same content before, it is returned
  // with any later edits.
  virtual absl::StatusOr<v1::Session> Open(const std::string& id,
                                           const std::string& file,
                                           v1::Units units) = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SERVER_H_
