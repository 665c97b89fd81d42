#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "server/feed/feed.h"
#include "server/limits/limits.h"
#include "server/rpc/calls.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

// Returns a buffer that shares the fragment's bytes, and keeps them alive.
grpc::ByteBuffer BufferOf(const std::shared_ptr<Fragment>& fragment) {
  const std::string& bytes = fragment->bytes();
  const grpc::Slice slice(
      const_cast<char*>(bytes.data()), bytes.size(),
      [](void* owner) {
        delete static_cast<std::shared_ptr<Fragment>*>(owner);
      },
      new std::shared_ptr(fragment));
  return {&slice, 1};
}

// Serves one Watch call, with at most one message in flight. When an update has
// gone it asks the feed what has changed since, so a slow reader gets fewer,
// larger steps.
class WatchStream final : public RawReactor,
                          public Feed::Listener,
                          public OpenStreams::Stream,
                          public std::enable_shared_from_this<WatchStream> {
 public:
  WatchStream(const Backend& backend, const v1::WatchRequest& request)
      : streams_(backend.streams),
        metrics_(backend.runtime.metrics),
        view_{request.include_authored(), request.compress()},
        filter_(request.filter()),
        limits_(backend.runtime.limits),
        cursor_(request.resume()) {}

  void Start(Session& session) {
    session.WithBuilder(
        [self = shared_from_this()](
            const absl::StatusOr<std::shared_ptr<Builder>>& builder) {
          if (!builder.ok()) return self->End(builder.status());
          (*builder)->Await({[self] { return self->has_ended_.load(); },
                             [self](const absl::StatusOr<LiveScene*>& live) {
                               self->Follow(live);
                             }});
        });
  }

  void Follow(const absl::StatusOr<LiveScene*>& live) {
    if (has_ended_) return;
    const absl::StatusOr<std::shared_ptr<Feed>> feed =
        live.ok() ? (*live)->feeds().For(filter_, (*live)->world(), limits_)
                  : live.status();
    absl::MutexLock lock(mutex_);
    if (!feed.ok()) EndOnce(feed.status());
    if (ending_) return;
    feed_ = *feed;
    feed_->Subscribe(shared_from_this());
    metrics_.AddViewers(1);
    Pump();
  }

  void End(const absl::Status& why) override {
    absl::MutexLock lock(mutex_);
    EndOnce(why);
  }

  void OnFeedChanged() override {
    absl::MutexLock lock(mutex_);
    Pump();
  }

  void OnWriteDone(bool ok) override {
    absl::MutexLock lock(mutex_);
    message_.Clear();
    if (!ok) EndOnce(absl::CancelledError());
    writing_ = false;
    if (ending_) return Finish(*ending_);
    Pump();
  }

  void OnCancel() override { End(absl::CancelledError()); }

  void OnDone() override {
    if (absl::MutexLock lock(mutex_); feed_ != nullptr) {
      feed_->Unsubscribe(this);
      metrics_.AddViewers(-1);
    }
    streams_.Remove(this);
  }

 private:
  void Pump() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (writing_ || ending_ || (next_ == nullptr && !BeginUpdate())) return;
    writing_ = true;
    // Encoding may be slow, and the session's writer must not wait for it.
    const std::shared_ptr<Fragment> fragment = std::move(next_);
    mutex_.unlock();
    grpc::ByteBuffer message = BufferOf(fragment);
    mutex_.lock();
    if (ending_) return Finish(*ending_);
    message_.Swap(&message);
    next_ = fragment->Next();
    metrics_.CountSent(Metrics::Stream::kWatch, message_.Length());
    StartWrite(&message_);
  }

  // The first update is sent even if empty: it tells a viewer that it is
  // current.
  bool BeginUpdate() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (std::exchange(greeted_, true) && !feed_->HasNewsFor(cursor_)) {
      return false;
    }
    absl::StatusOr<std::shared_ptr<Fragment>> update =
        feed_->UpdateFor(cursor_, view_);
    if (!update.ok()) {
      EndOnce(update.status());
      return false;
    }
    next_ = *std::move(update);
    cursor_ = next_->cursor();
    return true;
  }

  // Finishes the call, but only between writes. In process, a write that is
  // still under way when the call finishes never completes, and the server
  // could not stop.
  void EndOnce(const absl::Status& why) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (ending_) return;
    ending_ = ToGrpc(why);
    has_ended_ = true;
    if (!writing_) Finish(*ending_);
  }

  OpenStreams& streams_;
  Metrics& metrics_;
  const View view_;
  const v1::Filter filter_;
  const Limits& limits_;
  // True once `ending_` is set. It can be read without the lock.
  std::atomic<bool> has_ended_ = false;
  absl::Mutex mutex_;
  std::shared_ptr<Feed> feed_ ABSL_GUARDED_BY(mutex_);
  // The viewer's cursor once the update under way is sent.
  v1::Cursor cursor_ ABSL_GUARDED_BY(mutex_);
  // The next message to send, or null between updates.
  std::shared_ptr<Fragment> next_ ABSL_GUARDED_BY(mutex_);
  grpc::ByteBuffer message_ ABSL_GUARDED_BY(mutex_);
  bool greeted_ ABSL_GUARDED_BY(mutex_) = false;
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;
  std::optional<grpc::Status> ending_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

absl::StatusOr<RawReactor*> StartWatch(const Backend& backend, Call& call,
                                       const grpc::ByteBuffer& serialised) {
  ASSIGN_OR_RETURN(const auto request,
                   ParseRequest<v1::WatchRequest>(serialised));
  ASSIGN_OR_RETURN(const Target target, Admit(backend, call, {v1::RIGHT_VIEW},
                                              request.session_id()));
  const auto stream = std::make_shared<WatchStream>(backend, request);
  RETURN_IF_ERROR(backend.streams.Add(stream, kMaxViewers, target.pass));
  stream->Start(*target.session);
  return stream.get();
}

}  // namespace lintel::server
