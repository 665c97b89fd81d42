#ifndef LINTEL_SERVER_FEED_FEEDS_H_
#define LINTEL_SERVER_FEED_FEEDS_H_

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "kernel/scene/limit.h"
#include "lintel/v1/query.pb.h"
#include "server/feed/feed.h"
#include "wire/random_id.h"

namespace lintel::server {

// The feeds of one world: that of the whole scene, and one for each filter.
// Only Close, listener_count and last_watched are thread-safe.
class Feeds {
 public:
  // A filter's feed outlasts its viewers by this long, so that they can resume.
  // It goes sooner if a new filter needs its place within the limit.
  static constexpr absl::Duration kLinger = absl::Minutes(1);

  // Every report of `world` must be published, in order.
  void Publish(const World& world, const PassReport& pass, Stamp stamp);

  // Returns the feed for `filter`, and makes it if need be. Fails for a bad
  // filter, or beyond the limit on filters, kMaxFilters. Call it only after the
  // first Publish. Subscribe to a new feed before the next Publish or For,
  // which may otherwise drop it.
  absl::StatusOr<std::shared_ptr<Feed>> For(const v1::Filter& filter,
                                            const World& world,
                                            const Limits& limits);

  const Feed& whole() const { return *whole_; }

  void Close(const absl::Status& why);

  // Return the listeners of all the feeds, and when any feed was last watched.
  size_t listener_count() const;
  absl::Time last_watched() const;

 private:
  // A filter's query and subtree.
  using Key = std::pair<std::string, std::string>;

  std::vector<std::shared_ptr<Feed>> All() const ABSL_LOCKS_EXCLUDED(mutex_);
  void DropUnwatchedSince(absl::Time time) ABSL_LOCKS_EXCLUDED(mutex_);

  const std::shared_ptr<Feed> whole_ = std::make_shared<Feed>(RandomId());
  Stamp stamp_;
  mutable absl::Mutex mutex_;
  absl::Status closed_ ABSL_GUARDED_BY(mutex_);
  std::map<Key, std::shared_ptr<Feed>> filtered_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_FEED_FEEDS_H_
