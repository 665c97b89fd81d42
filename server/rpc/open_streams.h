#ifndef LINTEL_SERVER_RPC_OPEN_STREAMS_H_
#define LINTEL_SERVER_RPC_OPEN_STREAMS_H_

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "server/access/gate.h"
#include "server/limits/ledger.h"

namespace lintel::server {

// A call's token, and what it allowed when the call began.
struct Pass {
  std::string token;
  Grant grant;
};

// Owns the streaming calls, so that the server can end them. Thread-safe.
class OpenStreams {
 public:
  class Stream {
   public:
    virtual ~Stream() = default;
    // Asks the stream to end with `why`. Must not block. It may be called
    // again, and after the call is done.
    virtual void End(const absl::Status& why) = 0;
  };

  // `ledger` must outlive this.
  explicit OpenStreams(Ledger& ledger) : ledger_(ledger) {}

  // Adds a stream, which counts as one against `limit` until it is removed.
  // Fails past the limit or the tenant's quota, and after Close.
  absl::Status Add(std::shared_ptr<Stream> stream, const Limit& limit,
                   const Pass& pass) ABSL_LOCKS_EXCLUDED(mutex_);
  // Removes a stream that was added, which may destroy it.
  void Remove(const Stream* stream) ABSL_LOCKS_EXCLUDED(mutex_);

  // Ends the streams whose tokens no longer allow what they did. Unless the
  // gate has changed, only expiry needs checking.
  void EndLapsed(const Gate& gate, bool gate_changed);

  void EndAll(const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_);
  // Ends every stream, and refuses new ones from then on.
  void Close(const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns OK until Close, and then the reason that Close was given.
  absl::Status closed() const ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  struct Member {
    std::shared_ptr<Stream> stream;
    Pass pass;
  };
  struct Entry {
    Member member;
    std::unique_ptr<Share> share;
  };

  std::vector<Member> ExpiringBy(absl::Time time) const
      ABSL_LOCKS_EXCLUDED(mutex_);

  Ledger& ledger_;
  mutable absl::Mutex mutex_;
  absl::Status closed_ ABSL_GUARDED_BY(mutex_);
  std::map<const Stream*, Entry> entries_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_OPEN_STREAMS_H_
