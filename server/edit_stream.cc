#include <deque>
#include <memory>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "server/calls.h"

namespace lintel::server {
namespace {

// Reading pauses at this many batches without a sent reply, so a client that
// never reads its replies is slowed down rather than buffered.
constexpr size_t kMaxUnanswered = 64;

// It finishes only when every batch that it took has been answered.
class EditStream final
    : public grpc::ServerBidiReactor<v1::ApplyRequest, v1::ApplyResponse>,
      public std::enable_shared_from_this<EditStream> {
 public:
  EditStream(const Backend& backend, grpc::CallbackServerContext& call)
      : backend_(backend), call_(call) {}

  void Start() {
    absl::MutexLock lock(mutex_);
    self_ = shared_from_this();
    Pump();
  }

  void OnReadDone(bool ok) override {
    absl::MutexLock lock(mutex_);
    reading_ = false;
    if (!ok) {
      Stop(absl::OkStatus());
    } else if (!ending_) {
      if (absl::Status status = Submit(); !status.ok()) Stop(std::move(status));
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

  void OnDone() override {
    std::shared_ptr<EditStream> self;
    absl::MutexLock lock(mutex_);
    self = std::move(self_);
  }

 private:
  absl::Status Submit() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (session_ == nullptr) {
      auto session = SessionOf(backend_, call_, request_.session_id());
      if (!session.ok()) return session.status();
      session_ = *std::move(session);
    } else if (!request_.session_id().empty() &&
               request_.session_id() != session_->id()) {
      return absl::InvalidArgumentError("an Edit stream serves one session");
    }
    auto batch = BatchOf(backend_, std::exchange(request_, {}));
    if (!batch.ok()) return batch.status();
    ++in_session_;
    session_->Apply(*std::move(batch),
                    [self = self_](absl::StatusOr<v1::ApplyResponse> reply) {
                      self->OnReply(std::move(reply));
                    });
    return absl::OkStatus();
  }

  void OnReply(absl::StatusOr<v1::ApplyResponse> reply) {
    absl::MutexLock lock(mutex_);
    --in_session_;
    if (reply.ok()) {
      replies_.push_back(*std::move(reply));
    } else {
      Stop(std::move(reply).status());
    }
    Pump();
  }

  // Takes no more batches. The first error is the one that ends the call.
  void Stop(absl::Status why) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    ending_ = true;
    outcome_.Update(std::move(why));
  }

  void Pump() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (!replies_.empty() && !std::exchange(writing_, true)) {
      StartWrite(&replies_.front());
    }
    const size_t unanswered = in_session_ + replies_.size();
    if (!ending_ && unanswered < kMaxUnanswered &&
        !std::exchange(reading_, true)) {
      StartRead(&request_);
    }
    if (ending_ && unanswered == 0 && !std::exchange(finished_, true)) {
      Finish(ToGrpc(outcome_));
    }
  }

  const Backend& backend_;
  grpc::CallbackServerContext& call_;
  absl::Mutex mutex_;
  // Keeps this alive until the call is done.
  std::shared_ptr<EditStream> self_ ABSL_GUARDED_BY(mutex_);
  std::shared_ptr<Session> session_ ABSL_GUARDED_BY(mutex_);
  v1::ApplyRequest request_ ABSL_GUARDED_BY(mutex_);
  size_t in_session_ ABSL_GUARDED_BY(mutex_) = 0;
  // The first is the one being written.
  std::deque<v1::ApplyResponse> replies_ ABSL_GUARDED_BY(mutex_);
  absl::Status outcome_ ABSL_GUARDED_BY(mutex_);
  bool reading_ ABSL_GUARDED_BY(mutex_) = false;
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;
  bool ending_ ABSL_GUARDED_BY(mutex_) = false;
  bool finished_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace

grpc::ServerBidiReactor<v1::ApplyRequest, v1::ApplyResponse>* StartEdit(
    const Backend& backend, grpc::CallbackServerContext& call) {
  const auto stream = std::make_shared<EditStream>(backend, call);
  stream->Start();
  return stream.get();
}

}  // namespace lintel::server
