#ifndef LINTEL_CLIENTS_CPP_CONNECTION_H_
#define LINTEL_CLIENTS_CPP_CONNECTION_H_

#include <grpcpp/channel.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "clients/cpp/client.h"
#include "lintel/v1/service.grpc.pb.h"

namespace lintel::client {

// Gives batches a client id and a sequence number. The server recognizes a
// batch that is sent again by these, and does not apply it twice.
class Identity {
 public:
  Identity();

  // Sets the batch's client id and sequence number, unless it already has an
  // id.
  void Stamp(v1::ApplyRequest& batch);

 private:
  std::string id_;
  uint64_t sequence_ = 0;
};

// Holds the gRPC channel to one server, and the state that all its calls share.
// Thread-safe.
class Connection {
 public:
  using Stub = v1::SceneService::Stub;

  Connection(std::string_view server, ClientOptions options);

  const std::string& server() const { return server_; }
  const ClientOptions& options() const { return options_; }
  Stub& stub() const { return *stub_; }

  // True if the server has ever answered, even with UNAVAILABLE.
  bool Reached();
  void MarkReached() { reached_ = true; }

  // Lends an identity for one batch, until Return. The server remembers only
  // the latest replies for each client id. With one batch in flight for each
  // id, other threads' batches cannot make it forget a reply that a retry
  // needs.
  Identity Borrow() ABSL_LOCKS_EXCLUDED(mutex_);
  void Return(Identity identity) ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  const std::string server_;
  const ClientOptions options_;
  const std::shared_ptr<grpc::Channel> channel_;
  const std::unique_ptr<Stub> stub_;
  std::atomic<bool> reached_ = false;
  absl::Mutex mutex_;
  std::vector<Identity> spare_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_CONNECTION_H_
