#ifndef LINTEL_SERVER_SESSION_TASK_POOL_H_
#define LINTEL_SERVER_SESSION_TASK_POOL_H_

#include <deque>
#include <map>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "kernel/schedule/workers.h"

namespace lintel::server {

// The threads on which sessions take their turns. There are many more than
// cores, so a small task starts at once however many long ones are running or
// waiting for the disk, and the system shares the cores between them.
// Thread-safe.
class TaskPool {
 public:
  using Task = absl::AnyInvocable<void() &&>;

  // Threads start as they are needed. One tenant's turns get at most half.
  static constexpr size_t kMaxThreads = 64;

  // `workers` help with the tasks' parallel parts, and must outlive the pool.
  explicit TaskPool(Workers& workers) : workers_(workers) {}
  ~TaskPool();

  // Queues `task`, and never runs it on the calling thread's stack. Tenants
  // take turns.
  void Enqueue(const std::string& tenant, Task task)
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Like Enqueue, for work on a whole scene that no session waits for. A tenant
  // runs at most 8 such tasks at once, so they cannot crowd out its sessions'
  // turns.
  void EnqueueHeavy(const std::string& tenant, Task task)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Waits until no task is queued or running, or until `at_most` has passed.
  void Drain(absl::Duration at_most = absl::InfiniteDuration())
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Returns how long the oldest running task has run, or zero if none is
  // running.
  absl::Duration LongestRunning() const ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  // A tenant's tasks. Only so many of them are admitted to `ready_` at once.
  struct Lane {
    std::deque<Task> held_back;
    size_t admitted = 0;
  };
  using Lanes = std::map<std::string, Lane>;

  void Add(const std::string& name, size_t most_at_once, Task task)
      ABSL_LOCKS_EXCLUDED(mutex_);
  void Admit(Lanes::iterator lane, Task task)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Work() ABSL_LOCKS_EXCLUDED(mutex_);
  void RunNext() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Workers& workers_;
  mutable absl::Mutex mutex_;
  Lanes lanes_ ABSL_GUARDED_BY(mutex_);
  std::deque<std::pair<Lanes::iterator, Task>> ready_ ABSL_GUARDED_BY(mutex_);
  std::multiset<absl::Time> start_times_ ABSL_GUARDED_BY(mutex_);
  // The last to fall asleep is woken first, while its caches are warm.
  std::vector<absl::CondVar*> sleepers_ ABSL_GUARDED_BY(mutex_);
  bool ending_ ABSL_GUARDED_BY(mutex_) = false;
  std::vector<std::jthread> threads_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_TASK_POOL_H_
