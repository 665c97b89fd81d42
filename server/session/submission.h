#ifndef LINTEL_SERVER_SESSION_SUBMISSION_H_
#define LINTEL_SERVER_SESSION_SUBMISSION_H_

#include <chrono>
#include <functional>
#include <optional>

#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "lintel/v1/service.pb.h"

namespace lintel::server {

// A batch on its way to a session. Its functions may be called on any thread,
// and must not block.
struct Submission {
  v1::ApplyRequest request;

  // If this returns true when the batch's turn comes, the batch is not applied.
  std::function<bool()> abandoned;
  absl::AnyInvocable<void(absl::StatusOr<v1::ApplyResponse>) &&> reply;
  // A refusal that is known before the batch is queued. The batch still waits
  // its turn, to keep replies in order.
  std::optional<v1::EditError> refusal;
  std::chrono::steady_clock::time_point arrival =
      std::chrono::steady_clock::now();
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_SUBMISSION_H_
