#ifndef LINTEL_SERVER_SERVER_H_
#define LINTEL_SERVER_SERVER_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "kernel/schedule/engine.h"
#include "lintel/v1/service.pb.h"
#include "server/options.h"
#include "wire/reading.h"

namespace lintel::server {

// A running server. Have one at a time in a process. Thread-safe.
//
// Destroying it stops it, and then waits for all its threads.
class Server {
 public:
  // `engine` must outlive the server.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const Engine& engine,
                                                       ServerOptions options);

  virtual ~Server() = default;

  // Fails readiness, refuses new calls, tells streams to reconnect, and commits
  // the batches that it has accepted. Other work gets a moment to finish, and
  // is then stopped. Returns false if some has not heeded that, such as a
  // plugin's. The process can then exit without destroying the server, and
  // loses nothing.
  virtual bool Stop() = 0;

  // Return the addresses with the ports that were bound, even if 0 was asked
  // for.
  virtual const Address& grpc_address() const = 0;
  virtual const Address& http_address() const = 0;

  // Creates a session for the default tenant from the content of a scene file.
  // If session `id` was opened from the same content before, it is returned
  // with any later edits. It waits for a new session's build, unless
  // `abandoned` returns true.
  virtual absl::StatusOr<v1::Session> Open(const std::string& id,
                                           const std::string& file,
                                           const Reading& reading,
                                           std::function<bool()> abandoned) = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SERVER_H_
