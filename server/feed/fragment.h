#ifndef LINTEL_SERVER_FEED_FRAGMENT_H_
#define LINTEL_SERVER_FEED_FRAGMENT_H_

#include <memory>
#include <string>
#include <utility>

#include "absl/base/call_once.h"
#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "server/feed/fragmenter.h"

namespace lintel::server {

// One serialised message of an update, and the way to the rest. It is encoded
// when first needed, and once for all the viewers that share it. Thread-safe.
class Fragment {
 public:
  // The fragmenter's next message.
  explicit Fragment(Fragmenter source, bool shared = true)
      : cursor_(source.cursor()), source_(std::move(source)), shared_(shared) {}

  // Where the whole update leaves a viewer.
  const v1::Cursor& cursor() const { return cursor_; }

  const std::string& bytes();
  // Null after the last.
  std::shared_ptr<Fragment> Next() ABSL_LOCKS_EXCLUDED(mutex_);

  // From now on neither this nor those after it keep the next alive, so a
  // viewer that has stalled holds one message. Each viewer encodes the rest for
  // itself.
  void Unshare() ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  void Encode();
  std::shared_ptr<Fragment> Cut() ABSL_LOCKS_EXCLUDED(mutex_);

  const v1::Cursor cursor_;
  absl::once_flag encoded_;
  // Once encoded, it is at the next message.
  Fragmenter source_;
  std::string bytes_;
  bool last_ = false;
  absl::Mutex mutex_;
  bool shared_ ABSL_GUARDED_BY(mutex_);
  std::shared_ptr<Fragment> next_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_FRAGMENT_H_
