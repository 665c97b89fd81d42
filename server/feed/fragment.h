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
  // Makes the fragment for the next message of `source`.
  explicit Fragment(Fragmenter source, bool shared = true)
      : cursor_(source.cursor()), source_(std::move(source)), shared_(shared) {}

  // Returns the viewer's cursor once it has the whole update.
  const v1::Cursor& cursor() const { return cursor_; }

  const std::string& bytes();
  // Returns the next fragment of the update, or null after the last.
  std::shared_ptr<Fragment> Next() ABSL_LOCKS_EXCLUDED(mutex_);

  // Stops this fragment and those after it from keeping their successors alive,
  // so a stalled viewer holds only one message. Each viewer then encodes the
  // rest for itself.
  void Unshare() ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  void Encode();
  std::shared_ptr<Fragment> Cut() ABSL_LOCKS_EXCLUDED(mutex_);

  const v1::Cursor cursor_;
  absl::once_flag encoded_;
  // After Encode, this is positioned at the next message.
  Fragmenter source_;
  std::string bytes_;
  bool last_ = false;
  absl::Mutex mutex_;
  bool shared_ ABSL_GUARDED_BY(mutex_);
  std::shared_ptr<Fragment> next_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_FRAGMENT_H_
