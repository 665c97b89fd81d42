#include "server/session/publisher.h"

#include <utility>

namespace lintel::server {

void Publisher::Read(Reader reader) {
  absl::ReleasableMutexLock lock(mutex_);
  if (is_withdrawn_) return waiting_.push_back(std::move(reader));
  std::optional<Revision> latest = Latest();
  lock.Release();
  std::move(reader)(std::move(latest));
}

std::shared_ptr<const Snapshot> Publisher::Withdraw() {
  const absl::MutexLock lock(mutex_);
  is_withdrawn_ = true;
  return std::move(snapshot_);
}

void Publisher::Publish(const LiveScene* live) {
  absl::ReleasableMutexLock lock(mutex_);
  is_withdrawn_ = false;
  live_ = live;
  std::vector<Reader> readers = std::exchange(waiting_, {});
  const std::optional<Revision> latest =
      readers.empty() ? std::nullopt : Latest();
  lock.Release();
  for (Reader& reader : readers) std::move(reader)(latest);
}

std::optional<Revision> Publisher::Latest() {
  if (live_ == nullptr) return std::nullopt;
  if (snapshot_ == nullptr) {
    snapshot_ = std::make_shared<Snapshot>(live_->world);
  }
  return Revision{live_->stamp.revision, snapshot_, live_->usage};
}

}  // namespace lintel::server
