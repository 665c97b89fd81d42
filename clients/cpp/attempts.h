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

// True if a retry may cure the error.
bool IsPassing(const absl::Status& status);

// Makes the gRPC calls of one operation, and retries them while the server is
// unreachable. Only one thread may use it at a time, but any may call Cancel.
class Attempts {
 public:
  using Stub = Connection::Stub;

  // A kCall must finish within ClientOptions::timeout. A kStream has no
  // deadline.
  enum class Span { kCall, kStream };

  Attempts(std::shared_ptr<Connection> connection, std::string_view session,
           Span span = Span::kCall);

  Stub& stub() const { return connection_->stub(); }
  const std::string& session() const { return session_; }
  // True if an earlier attempt failed. The server may still have carried it
  // out.
  bool repeating() const { return repeating_; }

  // Returns the context for the next call, and destroys the previous one.
  grpc::ClientContext* NewContext() ABSL_LOCKS_EXCLUDED(mutex_);

  // Records that the server has answered, so that the next outage gets the
  // whole of ClientOptions::patience again.
  void Progress();

  // Converts a call's status. A stream that a proxy reset becomes UNAVAILABLE.
  absl::Status ToStatus(const grpc::Status& status);

  // If `failure` is UNAVAILABLE, CANCELLED or UNKNOWN, pauses and returns true,
  // unless Cancel was called or ClientOptions::patience has run out. Otherwise
  // returns false, and sets `failure` to the error that the caller should
  // return.
  bool BackOff(absl::Status& failure) ABSL_LOCKS_EXCLUDED(mutex_);

  // Cancels the current call, and all later ones.
  void Cancel() ABSL_LOCKS_EXCLUDED(mutex_);

  // Makes a unary call once, with no retry.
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

  // Calls `attempt` until it succeeds or BackOff gives up. `attempt` returns a
  // StatusOr, and must be safe to repeat.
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
  // When to stop retrying, and the latest pause between attempts. Both are for
  // the current run of failures.
  absl::Time give_up_ = absl::InfiniteFuture();
  absl::Duration pause_;
  absl::Mutex mutex_;
  std::unique_ptr<grpc::ClientContext> context_ ABSL_GUARDED_BY(mutex_);
  bool cancelled_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_ATTEMPTS_H_
