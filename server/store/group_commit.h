#ifndef LINTEL_SERVER_STORE_GROUP_COMMIT_H_
#define LINTEL_SERVER_STORE_GROUP_COMMIT_H_

#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "server/process/metrics.h"
#include "server/store/store.h"

namespace lintel::server {

// Lets the writes that arrive during one commit share the next, and so share
// its sync. One that fails does not fail the others. Thread-safe.
class GroupCommit {
 public:
  // Both must outlive this.
  GroupCommit(Store& store, Metrics& metrics)
      : store_(store), metrics_(metrics) {}

  // Returns once the write is durable.
  absl::Status Commit(const Store::Write& write) { return Join(&write); }

  // Returns the outcome of the latest commit.
  absl::Status health() const ABSL_LOCKS_EXCLUDED(mutex_);
  // If the latest commit failed, tests whether the store works again.
  void Probe();

 private:
  struct Member {
    // Null for a probe.
    const Store::Write* write;
    absl::Status status;
    bool done = false;
  };

  absl::Status Join(const Store::Write* write) ABSL_LOCKS_EXCLUDED(mutex_);
  absl::Status CommitTogether(absl::Span<Member* const> members);
  void SetHealth(const absl::Status& health)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Store& store_;
  Metrics& metrics_;
  mutable absl::Mutex mutex_;
  std::vector<Member*> waiting_ ABSL_GUARDED_BY(mutex_);
  bool committing_ ABSL_GUARDED_BY(mutex_) = false;
  absl::Status health_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_GROUP_COMMIT_H_
