#include "server/feed/feeds.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "server/limits/limits.h"
#include "wire/status_macros.h"

namespace lintel::server {

void Feeds::Publish(const World& world, const PassReport& pass, Stamp stamp) {
  stamp_ = stamp;
  DropUnwatchedSince(absl::Now() - kLinger);
  for (const auto& feed : All()) feed->Publish(world, pass, stamp);
}

absl::StatusOr<std::shared_ptr<Feed>> Feeds::For(const v1::Filter& filter,
                                                 const World& world,
                                                 const Limits& limits) {
  const Key key = {filter.query(), filter.subtree()};
  if (key == Key()) return whole_;
  if (absl::MutexLock lock(mutex_); filtered_.contains(key)) {
    return filtered_[key];
  }
  ASSIGN_OR_RETURN(Filter parsed, Filter::Parse(world.engine(), filter));
  // All() includes the whole scene's feed, so its size is the number of filters
  // once the new one is added.
  if (All().size() > limits[kMaxFilters]) DropUnwatchedSince(absl::Now());
  RETURN_IF_ERROR(CheckLimit(limits, kMaxFilters, All().size()));
  PassReport everything;
  world.scene().ForEachNode(
      Handle::Root(), [&](Handle node) { everything.changed.push_back(node); });
  const auto feed = std::make_shared<Feed>(RandomId(), std::move(parsed));
  feed->Publish(world, everything, stamp_);
  absl::MutexLock lock(mutex_);
  RETURN_IF_ERROR(closed_);
  return filtered_[key] = feed;
}

void Feeds::Close(const absl::Status& why) {
  {
    absl::MutexLock lock(mutex_);
    closed_ = why;
  }
  for (const auto& feed : All()) feed->Close(why);
}

size_t Feeds::listener_count() const {
  size_t count = 0;
  for (const auto& feed : All()) count += feed->listener_count();
  return count;
}

absl::Time Feeds::last_watched() const {
  absl::Time last = absl::InfinitePast();
  for (const auto& feed : All()) last = std::max(last, feed->last_watched());
  return last;
}

std::vector<std::shared_ptr<Feed>> Feeds::All() const {
  std::vector feeds = {whole_};
  absl::MutexLock lock(mutex_);
  for (const auto& [key, feed] : filtered_) feeds.push_back(feed);
  return feeds;
}

void Feeds::DropUnwatchedSince(absl::Time time) {
  absl::MutexLock lock(mutex_);
  std::erase_if(filtered_, [time](const auto& entry) {
    return entry.second->last_watched() <= time;
  });
}

}  // namespace lintel::server
