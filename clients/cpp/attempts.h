#ifndef LINTEL_CLIENTS_CPP_ATTEMPTS_H_
#define LINTEL_CLIENTS_CPP_ATTEMPTS_H_

#include <grpcpp/client_context.h>

#include <memory>
#include <string>
#include <string_view>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "clients/cpp/connection.h"

namespace lintel::client {

// The calls of one operation, which is repeated while the server is away. For
// one thread at a time, apart from Cancel.
class Attempts {
 public:
  using Stub = Connection::Stub;

  // A stream has no deadline; anything else has the connection's timeout.
  enum class Span { kCall, kStream };

  Attempts(std::shared_ptr<Connection> connection, std::string_view session,
           Span span = Span::kCall);

  Stub& stub() const { return connection_->stub(); }
  const std::string& session() const { return session_; }
  // Whether an earlier attempt failed, and so may have taken effect.
  bool repeating() const { return repeating_; }

  // For the next call. It ends the life of the last one's.
  grpc::ClientContext* NewContext() ABSL_LOCKS_EXCLUDED(mutex_);

  // Notes that the server has answered, which renews the client's patience.
  void Progress();
  absl::Status ToStatus(const grpc::Status& status);

  // Waits and returns true if another attempt might do better. Otherwise leaves
  // in `failure` the error to give up with.
  bool BackOff(absl::Status& failure) ABSL_LOCKS_EXCLUDED(mutex_);

  // Ends the call under way, and all later ones.
  void Cancel() ABSL_LOCKS_EXCLUDED(mutex_);

  // One attempt at a unary call.
  template <typename Request, typename Response>
  absl::StatusOr<Response> Try(
      grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                   Response*),
      const Request& request) {
    Response response;
    absl::Status status =
        ToStatus((stub().*method)(NewContext(), request, &response));
    if (!status.ok()) return status;
    return response;
  }

  // `attempt` returns a StatusOr, and must be safe to repeat.
  template <typename Attempt>
  auto Repeat(Attempt attempt) -> decltype(attempt()) {
    for (;;) {
      auto result = attempt();
      if (result.ok()) return result;
      if (absl::Status failure = result.status(); !BackOff(failure)) {
        return failure;
      }
    }
  }

  template <typename Method, typename Request>
  auto Call(Method method, const Request& request) {
    return Repeat([&] { return Try(method, request); });
  }

 private:
  const std::shared_ptr<Connection> connection_;
  const std::string session_;
  const absl::Time deadline_;
  bool repeating_ = false;
  // Of the failures since the last progress.
  absl::Time give_up_ = absl::InfiniteFuture();
  absl::Duration pause_;
  absl::Mutex mutex_;
  std::unique_ptr<grpc::ClientContext> context_ ABSL_GUARDED_BY(mutex_);
  bool cancelled_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_ATTEMPTS_H_
