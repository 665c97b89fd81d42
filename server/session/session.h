#ifndef LINTEL_SERVER_SESSION_SESSION_H_
#define LINTEL_SERVER_SESSION_SESSION_H_

#include <memory>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "server/session/runtime.h"
#include "server/session/session_state.h"

namespace lintel::server {

// Gives a session one writer at a time, and no thread of its own. While there
// is work it takes turns: tasks on the pool, one after another, that each run
// the posted tasks and then commit the queued batches. Thread-safe, and never
// blocks.
class Session : public std::enable_shared_from_this<Session> {
 public:
  using Task = absl::AnyInvocable<void(SessionState&) &&>;

  Session(const Runtime& runtime, SessionKey key)
      : runtime_(runtime), state_(runtime, std::move(key)) {}

  // Queues a batch. Batches are answered in the order of these calls, but for
  // dry runs, which read the latest revision and wait for no batch. It fails,
  // and does not reply, if the session's queue or the server's memory is full.
  absl::Status Apply(Submission batch) ABSL_LOCKS_EXCLUDED(mutex_);

  // Runs `task` on the pool, with a revision that holds every batch which has
  // been acknowledged. It takes a turn only if the session must first be
  // loaded. A heavy task queues with the tenant's exports; any other, with its
  // turns.
  void Read(absl::AnyInvocable<void(absl::StatusOr<Revision>) &&> task,
            bool is_heavy = true);

  // Runs `task` in a turn, once every batch that has been answered is built and
  // published.
  void Post(Task task) ABSL_LOCKS_EXCLUDED(mutex_);
  // Like Post, but replaces an earlier chore that is still waiting.
  void PostChore(Task chore) ABSL_LOCKS_EXCLUDED(mutex_);

  const SessionState& state() const { return state_; }
  // Returns the state for setup, before any other thread can reach the session.
  SessionState& unshared_state() { return state_; }

 private:
  // `count` is what the batch has added to `queued_dry_edits_`.
  void StartDryRun(Submission batch, size_t count) ABSL_LOCKS_EXCLUDED(mutex_);
  void ScheduleTurn() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void TakeTurn() ABSL_LOCKS_EXCLUDED(mutex_);
  void SetAlarm();

  const Runtime& runtime_;
  SessionState state_;
  // True while an alarm is set for the clock's next step. Only turns use it.
  bool has_alarm_ = false;
  absl::Mutex mutex_;
  std::vector<Submission> batches_ ABSL_GUARDED_BY(mutex_);
  size_t queued_edits_ ABSL_GUARDED_BY(mutex_) = 0;
  size_t queued_dry_edits_ ABSL_GUARDED_BY(mutex_) = 0;
  std::vector<Task> tasks_ ABSL_GUARDED_BY(mutex_);
  Task chore_ ABSL_GUARDED_BY(mutex_);
  bool has_turn_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_SESSION_H_
