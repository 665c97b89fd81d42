#ifndef LINTEL_SERVER_SESSION_TASK_POOL_H_
#define LINTEL_SERVER_SESSION_TASK_POOL_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "kernel/schedule/workers.h"

namespace lintel::server {

// A sort of task. Each tenant has a queue for each, from which only so many
// tasks run at once. So a flood of one sort, or from one tenant, holds up no
// other.
enum class Lane : uint8_t {
  // Committing edits, and other short work.
  kTurn,
  // The first moments of building an edit, which are enough for most.
  kBuild,
  // Reading a scene file for a session, or an image for a viewer.
  kImport,
  // Dry runs and checks of a placement.
  kTrial,
  // The lanes from here on run in the background, at a lower priority. The
  // first is for the first moments of building a whole scene.
  kFirstBuild,
  kSlowBuild,
  // Slow builds that have given way to others, and so hold up no newer ones.
  kLongBuild,
  kQuestion,
  kExport,
  // Calls of Build, which have no session.
  kConversion,
};

// The threads that do all the work on scenes. There are many more than cores,
// so a small task starts at once however many long ones are running or waiting
// for the disk, and the system shares the cores between them. Thread-safe.
class TaskPool {
 public:
  using Task = absl::AnyInvocable<void() &&>;

  // Threads start as they are needed. Half are for the background.
  static constexpr size_t kMaxThreads = 128;

  // `workers` help with the tasks' parallel parts, and must outlive the pool.
  // There are `cores` for the tasks to share.
  TaskPool(Workers& workers, int cores);
  ~TaskPool();

  // Queues `task`, and never runs it on the calling thread's stack.
  void Enqueue(const std::string& tenant, Lane lane, Task task)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Like Enqueue, as the last act of a task that is not in the background. The
  // same thread can then go on to `task`, which is quicker than waking another.
  void HandOver(const std::string& tenant, Lane lane, Task task)
      ABSL_LOCKS_EXCLUDED(mutex_);

  // True if one of the tenant's tasks, or any task that needs the same threads,
  // is waiting for its place in `lane`.
  bool IsCrowded(const std::string& tenant, Lane lane) const
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Waits until no task is queued or running, or until `at_most` has passed.
  // Returns true in the first case.
  bool Drain(absl::Duration at_most = absl::InfiniteDuration())
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Waits in the same way for the tasks of Lane::kTurn alone.
  void DrainTurns(absl::Duration at_most) ABSL_LOCKS_EXCLUDED(mutex_);

  // Return how long the oldest running turn has run, and for how long a task
  // outside the background has found no free thread. Each is zero if there is
  // no such task.
  absl::Duration LongestTurn() const ABSL_LOCKS_EXCLUDED(mutex_);
  absl::Duration LongestWait() const ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  // One tenant's tasks of one lane. Only so many are admitted to a crew at
  // once.
  struct Queue {
    std::deque<Task> held_back;
    size_t admitted = 0;
  };
  using Queues = std::map<std::pair<Lane, std::string>, Queue>;
  struct Admitted {
    Queues::iterator queue;
    Task task;
    absl::Time since;
  };
  // The threads of one priority.
  struct Crew {
    std::deque<Admitted> ready;
    // The last to fall asleep is woken first, while its caches are warm.
    std::vector<absl::CondVar*> sleepers;
    // The threads that are running no task.
    size_t idle = 0;
    std::vector<std::jthread> threads;
  };

  static bool IsBackground(Lane lane) { return lane >= Lane::kFirstBuild; }
  Crew& CrewOf(Lane lane) {
    return IsBackground(lane) ? background_ : foreground_;
  }
  size_t WidthOf(Lane lane) const;

  void Add(const std::string& tenant, Lane lane, Task task, bool wake)
      ABSL_LOCKS_EXCLUDED(mutex_);
  void Admit(Queues::iterator queue, Task task)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void StartThread(Crew& crew) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Serve(Crew& crew) ABSL_LOCKS_EXCLUDED(mutex_);
  void RunNext(Crew& crew) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  Workers& workers_;
  const int cores_;
  mutable absl::Mutex mutex_;
  Queues queues_ ABSL_GUARDED_BY(mutex_);
  std::multiset<absl::Time> turn_starts_ ABSL_GUARDED_BY(mutex_);
  bool ending_ ABSL_GUARDED_BY(mutex_) = false;
  Crew foreground_;
  Crew background_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_TASK_POOL_H_
