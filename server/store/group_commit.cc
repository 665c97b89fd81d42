#include "server/store/group_commit.h"

#include <chrono>
#include <utility>

#include "server/process/log.h"

namespace lintel::server {

absl::Status GroupCommit::health() const {
  absl::MutexLock lock(mutex_);
  return health_;
}

void GroupCommit::Probe() {
  if (!health().ok()) Join(nullptr).IgnoreError();
}

// Whoever finds the store free commits for all who are waiting.
absl::Status GroupCommit::Join(const Store::Write* write) {
  Member self = {write};
  std::vector<Member*> group;
  {
    absl::MutexLock lock(mutex_);
    waiting_.push_back(&self);
    const auto may_go = [&]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
      return self.done || !committing_;
    };
    mutex_.Await(absl::Condition(&may_go));
    if (self.done) return self.status;
    committing_ = true;
    group.swap(waiting_);
  }
  // A shared database may yet carry out a statement whose answer was lost, and
  // would then undo what a second attempt had led to.
  const absl::Status together = CommitTogether(group);
  const bool unknown =
      absl::IsUnavailable(together) && store_.directory() != nullptr;
  if (!together.ok() && !unknown && group.size() > 1) {
    for (Member* member : group) CommitTogether({member}).IgnoreError();
  }
  absl::Status health;
  for (const Member* member : group) {
    // A claim that no longer holds is no fault of the store.
    if (!absl::IsAborted(member->status)) health.Update(member->status);
  }
  absl::MutexLock lock(mutex_);
  SetHealth(health);
  for (Member* member : group) member->done = true;
  committing_ = false;
  return self.status;
}

absl::Status GroupCommit::CommitTogether(absl::Span<Member* const> members) {
  std::vector<const Store::Write*> writes;
  for (const Member* member : members) {
    if (member->write != nullptr) writes.push_back(member->write);
  }
  const auto start = std::chrono::steady_clock::now();
  absl::Status status = store_.Commit(writes);
  metrics_.CountCommit(std::chrono::steady_clock::now() - start);
  for (Member* member : members) member->status = status;
  return status;
}

void GroupCommit::SetHealth(const absl::Status& health) {
  if (std::exchange(health_, health).ok() == health.ok()) return;
  if (health.ok()) return LogInfo("store-recovered");
  LogError("store-failing", {{"reason", health.message()}});
}

}  // namespace lintel::server
