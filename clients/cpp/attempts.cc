#include "clients/cpp/attempts.h"

#include <algorithm>
#include <utility>

#include "absl/random/random.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "wire/session_id.h"

namespace lintel::client {
namespace {

constexpr absl::Duration kFirstPause = absl::Milliseconds(10);
constexpr absl::Duration kLongestPause = absl::Seconds(1);

// True if the call was cut off before the server gave a status, as when nginx
// loses the server. Only gRPC's message tells this from an INTERNAL that the
// server sent, which a retry would not cure.
bool IsStreamReset(const grpc::Status& status) {
  return status.error_code() == grpc::INTERNAL &&
         absl::StrContains(status.error_message(), "RST_STREAM");
}

}  // namespace

// The server itself only gives UNAVAILABLE to ask for a retry, but a proxy or a
// broken connection may give the other two codes.
bool IsPassing(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsCancelled(status) ||
         absl::IsUnknown(status);
}

Attempts::Attempts(std::shared_ptr<Connection> connection,
                   std::string_view session, Span span)
    : connection_(std::move(connection)),
      session_(session),
      deadline_(span == Span::kStream
                    ? absl::InfiniteFuture()
                    : absl::Now() + connection_->options().timeout) {}

// gRPC aborts the process if a header is not printable. A session id or token
// like that is therefore left out, and the server then refuses the call.
grpc::ClientContext* Attempts::NewContext() {
  auto context = std::make_unique<grpc::ClientContext>();
  if (CheckSessionId(session_).ok()) {
    context->AddMetadata(kSessionHeader, session_);
  }
  if (const std::string_view token =
          absl::StripAsciiWhitespace(connection_->options().token);
      !token.empty() && std::ranges::all_of(token, absl::ascii_isprint)) {
    context->AddMetadata("authorization", absl::StrCat("Bearer ", token));
  }
  context->set_deadline(absl::ToChronoTime(deadline_));
  absl::MutexLock lock(mutex_);
  // gRPC would start a call whose deadline has passed, so it is cancelled here.
  if (cancelled_ || absl::Now() >= deadline_) context->TryCancel();
  context_ = std::move(context);
  return context_.get();
}

void Attempts::Progress() {
  connection_->MarkReached();
  give_up_ = absl::InfiniteFuture();
  pause_ = absl::ZeroDuration();
}

absl::Status Attempts::ToStatus(const grpc::Status& status) {
  if (status.ok()) connection_->MarkReached();
  if (status.error_code() == grpc::CANCELLED && absl::Now() >= deadline_) {
    return absl::DeadlineExceededError("the call's time ran out");
  }
  if (IsStreamReset(status)) {
    return absl::UnavailableError(status.error_message());
  }
  return {static_cast<absl::StatusCode>(status.error_code()),
          status.error_message()};
}

// The pause is random, so that clients do not all come back at once.
bool Attempts::BackOff(absl::Status& failure) {
  if (!IsPassing(failure)) return false;
  const ClientOptions& options = connection_->options();
  const absl::Time now = absl::Now();
  const bool expected = connection_->Reached() || options.wait_for_server;
  give_up_ = std::min(give_up_, expected ? now + options.patience : now);
  pause_ = std::clamp(2 * pause_, kFirstPause, kLongestPause);
  const absl::Time next =
      now + pause_ * absl::Uniform(absl::BitGen(), 0.5, 1.0);
  absl::MutexLock lock(mutex_);
  if (mutex_.AwaitWithDeadline(absl::Condition(&cancelled_),
                               std::min({next, give_up_, deadline_}))) {
    failure = absl::CancelledError("cancelled");
    return false;
  }
  if (now < give_up_) return repeating_ = true;
  failure = absl::UnavailableError(absl::StrCat("no server answers at ",
                                                connection_->server(), " (",
                                                failure.message(), ")"));
  return false;
}

void Attempts::Cancel() {
  absl::MutexLock lock(mutex_);
  cancelled_ = true;
  if (context_ != nullptr) context_->TryCancel();
}

}  // namespace lintel::client
