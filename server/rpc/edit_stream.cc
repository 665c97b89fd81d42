#include <atomic>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "server/limits/limits.h"
#include "server/rpc/calls.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

// Reading pauses at this many batches without a sent reply, so a client that
// never reads its replies is slowed down rather than buffered.
constexpr size_t kMaxUnanswered = 64;

using EditReactor =
    grpc::ServerBidiReactor<v1::ApplyRequest, v1::ApplyResponse>;

// Serves one Edit call. It finishes only when every batch that it took has been
// answered. Once one fails with a status, none after it is applied, so a client
// can resend them in order. Replies keep the order of their batches, though one
// that waits for its build may be ready after later ones.
class EditStream final : public EditReactor,
                         public OpenStreams::Stream,
                         public std::enable_shared_from_this<EditStream> {
 public:
  EditStream(const Backend& backend, const Call& call, Grant grant)
      : backend_(backend), call_(call), grant_(std::move(grant)) {}

  void Start() {
    absl::MutexLock lock(mutex_);
    Pump();
  }

  void End(const absl::Status& why) override {
    absl::MutexLock lock(mutex_);
    Stop(why);
    Pump();
  }

  void OnCancel() override { abandoned_ = true; }

  void OnReadDone(bool ok) override {
    absl::MutexLock lock(mutex_);
    reading_ = false;
    if (!ok) {
      Stop(absl::OkStatus());
    } else if (!ending_) {
      if (absl::Status status = Take(); !status.ok()) Stop(std::move(status));
    }
    Pump();
  }

  void OnWriteDone(bool ok) override {
    absl::MutexLock lock(mutex_);
    writing_ = false;
    replies_.pop_front();
    if (!ok) Stop(absl::CancelledError());
    Pump();
  }

  void OnDone() override { backend_.streams.Remove(this); }

 private:
  using Replies = std::list<std::optional<v1::ApplyResponse>>;

  absl::Status Take() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    const std::string& id = request_.session_id();
    if (session_ == nullptr) {
      ASSIGN_OR_RETURN(auto session, SessionOf(backend_, call_, grant_, id));
      session_ = std::move(session);
    } else if (!id.empty() && id != session_->state().key().id) {
      return absl::InvalidArgumentError("an Edit stream serves one session");
    }
    // A dry run takes no turn, so it must wait for the batches before it, and
    // those after it must wait for it.
    in_dry_run_ = request_.dry_run();
    is_held_ = in_dry_run_ && in_session_ > 0;
    if (is_held_) return absl::OkStatus();
    const auto place = replies_.emplace(replies_.end());
    ++in_session_;
    Submission batch = {.request = std::exchange(request_, {}),
                        .abandoned = [this] { return abandoned_.load(); },
                        .reply =
                            [self = shared_from_this(),
                             place](absl::StatusOr<v1::ApplyResponse> reply) {
                              self->OnReply(place, std::move(reply));
                            }};
    Session& session = *session_;
    // The session may reply at once, on this thread.
    is_submitting_ = true;
    mutex_.unlock();
    absl::Status status = Submit(backend_, session, std::move(batch));
    mutex_.lock();
    is_submitting_ = false;
    if (!status.ok()) {
      replies_.erase(place);
      --in_session_;
    }
    return status;
  }

  void OnReply(Replies::iterator place,
               absl::StatusOr<v1::ApplyResponse> reply) {
    absl::MutexLock lock(mutex_);
    --in_session_;
    if (reply.ok()) {
      *place = *std::move(reply);
    } else {
      replies_.erase(place);
      abandoned_ = true;
      Stop(std::move(reply).status());
    }
    if (in_session_ == 0) in_dry_run_ = false;
    if (in_session_ == 0 && std::exchange(is_held_, false) && outcome_.ok()) {
      if (absl::Status status = Take(); !status.ok()) Stop(std::move(status));
    }
    Pump();
  }

  // Takes no more batches. The first error is the one that ends the call.
  void Stop(absl::Status why) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    ending_ = true;
    outcome_.Update(std::move(why));
  }

  void Pump() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (!replies_.empty() && replies_.front() &&
        !std::exchange(writing_, true)) {
      StartWrite(&*replies_.front());
    }
    if (is_submitting_) return;
    const size_t unanswered = replies_.size();
    if (!ending_ && !in_dry_run_ && unanswered < kMaxUnanswered &&
        !std::exchange(reading_, true)) {
      StartRead(&request_);
    }
    if (ending_ && unanswered == 0 && !std::exchange(finished_, true)) {
      Finish(ToGrpc(outcome_));
    }
  }

  const Backend& backend_;
  const Call& call_;
  const Grant grant_;
  std::atomic<bool> abandoned_ = false;
  absl::Mutex mutex_;
  std::shared_ptr<Session> session_ ABSL_GUARDED_BY(mutex_);
  v1::ApplyRequest request_ ABSL_GUARDED_BY(mutex_);
  size_t in_session_ ABSL_GUARDED_BY(mutex_) = 0;
  // A place for each reply that is not yet sent. The first may be being
  // written.
  Replies replies_ ABSL_GUARDED_BY(mutex_);
  absl::Status outcome_ ABSL_GUARDED_BY(mutex_);
  // `in_dry_run_` is true while a dry run is unanswered. `is_held_` is true
  // while it still waits in `request_` for earlier batches.
  bool in_dry_run_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_held_ ABSL_GUARDED_BY(mutex_) = false;
  // True while Take has released the lock. No batch may be read then.
  bool is_submitting_ ABSL_GUARDED_BY(mutex_) = false;
  bool reading_ ABSL_GUARDED_BY(mutex_) = false;
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;
  bool ending_ ABSL_GUARDED_BY(mutex_) = false;
  bool finished_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace

absl::StatusOr<EditReactor*> StartEdit(const Backend& backend, Call& call) {
  ASSIGN_OR_RETURN(const Pass pass, Admit(backend, call, {v1::RIGHT_EDIT}));
  const auto stream = std::make_shared<EditStream>(backend, call, pass.grant);
  RETURN_IF_ERROR(backend.streams.Add(stream, kMaxEditors, pass));
  stream->Start();
  return stream.get();
}

}  // namespace lintel::server
