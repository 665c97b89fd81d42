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

// Gives batches the client id and sequence that make them safe to repeat.
class Identity {
 public:
  Identity();

  // A batch that has a client id keeps it.
  void Stamp(v1::ApplyRequest& batch);

 private:
  std::string id_;
  uint64_t sequence_ = 0;
};

// The channel to one server, and what all calls on it share. Thread-safe.
class Connection {
 public:
  using Stub = v1::SceneService::Stub;

  Connection(std::string_view server, ClientOptions options);

  const std::string& server() const { return server_; }
  const ClientOptions& options() const { return options_; }
  Stub& stub() const { return *stub_; }

  // Whether the server has ever answered, if only to say "not now".
  bool Reached();
  void MarkReached() { reached_ = true; }

  // An identity has one batch in flight at a time, so no number of other
  // threads' batches can push its answer out of the server's memory.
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
