#ifndef LINTEL_SERVER_RPC_REPLY_STREAM_H_
#define LINTEL_SERVER_RPC_REPLY_STREAM_H_

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "server/limits/limits.h"
#include "server/rpc/calls.h"

namespace lintel::server {

// A call that ends by sending one large reply in pieces. One step follows
// another, so only End needs the lock.
template <typename Reactor>
class ReplyStream : public Reactor, public OpenStreams::Stream {
 public:
  ReplyStream(const Backend& backend, Call& call, const std::string& tenant)
      : runtime_(backend.runtime),
        call_(call),
        tenant_(tenant),
        bytes_(runtime_.ledger, kMaxExportBytes, tenant),
        streams_(backend.streams) {}

  // Cancels the call, unless `why` is UNAVAILABLE: a reply that was accepted
  // may finish while the server stops.
  void End(const absl::Status& why) override {
    absl::MutexLock lock(mutex_);
    if (!done_ && !absl::IsUnavailable(why)) call_.TryCancel();
  }

  void OnDone() override {
    {
      absl::MutexLock lock(mutex_);
      done_ = true;
    }
    streams_.Remove(this);
  }

 protected:
  const Runtime& runtime_;
  Call& call_;
  const std::string tenant_;
  // The reply's size, counted against kMaxExportBytes.
  Share bytes_;

 private:
  OpenStreams& streams_;
  absl::Mutex mutex_;
  bool done_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_REPLY_STREAM_H_
