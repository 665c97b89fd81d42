#include <memory>
#include <optional>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "server/calls.h"
#include "server/feed.h"
#include "server/fragmenter.h"

namespace lintel::server {
namespace {

// Has at most one message in flight. When an update has gone it asks the feed
// what has changed since, so a slow reader gets fewer, larger steps.
class WatchStream final : public grpc::ServerWriteReactor<v1::SceneUpdate>,
                          public Feed::Listener {
 public:
  WatchStream(Metrics& metrics, const v1::WatchRequest& request)
      : metrics_(metrics),
        include_authored_(request.include_authored()),
        cursor_(request.resume()) {
    metrics_.AddViewers(1);
  }

  // Keeps this alive until the call is done.
  void Own(std::shared_ptr<WatchStream> self) {
    absl::MutexLock lock(mutex_);
    self_ = std::move(self);
  }

  void Follow(std::shared_ptr<Feed> feed) {
    absl::MutexLock lock(mutex_);
    if (finished_) return;
    feed_ = std::move(feed);
    feed_->Subscribe(self_);
    Pump();
  }

  void Fail(const absl::Status& why) {
    absl::MutexLock lock(mutex_);
    End(why);
  }

  void OnFeedChanged() override {
    absl::MutexLock lock(mutex_);
    Pump();
  }

  void OnWriteDone(bool ok) override {
    absl::MutexLock lock(mutex_);
    writing_ = false;
    message_ = {};
    if (!ok) End(absl::CancelledError());
    Pump();
  }

  void OnCancel() override { Fail(absl::CancelledError()); }

  void OnDone() override {
    std::shared_ptr<WatchStream> self;
    absl::MutexLock lock(mutex_);
    if (feed_ != nullptr) feed_->Unsubscribe(this);
    metrics_.AddViewers(-1);
    self = std::move(self_);
  }

 private:
  void Pump() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (writing_ || finished_ || (!update_ && !BeginUpdate())) return;
    message_ = update_->Next();
    if (message_.last()) update_.reset();
    metrics_.CountSent(Metrics::Stream::kWatch, message_.ByteSizeLong());
    writing_ = true;
    StartWrite(&message_);
  }

  // The first update is sent even if empty: it tells a viewer that it is
  // current.
  bool BeginUpdate() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    absl::StatusOr<Delta> delta = feed_->Since(cursor_, include_authored_);
    if (!delta.ok()) {
      End(delta.status());
      return false;
    }
    if (std::exchange(greeted_, true) &&
        delta->cursor.sequence() == cursor_.sequence()) {
      return false;
    }
    cursor_ = delta->cursor;
    update_.emplace(*std::move(delta));
    return true;
  }

  void End(const absl::Status& why) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (!std::exchange(finished_, true)) Finish(ToGrpc(why));
  }

  Metrics& metrics_;
  const bool include_authored_;
  absl::Mutex mutex_;
  std::shared_ptr<WatchStream> self_ ABSL_GUARDED_BY(mutex_);
  std::shared_ptr<Feed> feed_ ABSL_GUARDED_BY(mutex_);
  // Where the update under way leaves the viewer.
  v1::Cursor cursor_ ABSL_GUARDED_BY(mutex_);
  std::optional<Fragmenter> update_ ABSL_GUARDED_BY(mutex_);
  v1::SceneUpdate message_ ABSL_GUARDED_BY(mutex_);
  bool greeted_ ABSL_GUARDED_BY(mutex_) = false;
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;
  bool finished_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace

grpc::ServerWriteReactor<v1::SceneUpdate>* StartWatch(
    const Backend& backend, grpc::CallbackServerContext& call,
    const v1::WatchRequest& request) {
  const auto stream =
      std::make_shared<WatchStream>(backend.runtime.metrics, request);
  stream->Own(stream);
  const auto session = SessionOf(backend, call, request.session_id());
  if (session.ok()) {
    (*session)->Read([stream, feed = (*session)->feed()](
                         const World&, uint64_t) { stream->Follow(feed); });
  } else {
    stream->Fail(session.status());
  }
  return stream.get();
}

}  // namespace lintel::server
