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

// Gives a session one writer at a time, and no thread of its own: while there
// is work it takes turns on the task pool. Thread-safe, and never blocks.
class Session : public std::enable_shared_from_this<Session> {
 public:
  using Task = absl::AnyInvocable<void(SessionState&) &&>;

  Session(const Runtime& runtime, SessionKey key)
      : runtime_(runtime), state_(runtime, std::move(key)) {}

  // Batches are answered in the order of these calls, but for dry runs, which
  // read the latest revision and wait for no batch. It fails, and does not
  // reply, if the session's queue or the server's memory is full.
  absl::Status Apply(Submission batch) ABSL_LOCKS_EXCLUDED(mutex_);

  // Runs `task` on the pool, with a revision that holds every batch which has
  // been acknowledged. It takes a turn only if the session must first be
  // loaded.
  void Read(absl::AnyInvocable<void(absl::StatusOr<Revision>) &&> task);

  // Runs `task` once every batch that has been answered is built and published.
  void Post(Task task) ABSL_LOCKS_EXCLUDED(mutex_);
  // The same, but it replaces an earlier chore that is still waiting.
  void PostChore(Task chore) ABSL_LOCKS_EXCLUDED(mutex_);

  const SessionState& state() const { return state_; }
  // Only until the session is shared.
  SessionState& unshared_state() { return state_; }

 private:
  void ScheduleTurn() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void TakeTurn() ABSL_LOCKS_EXCLUDED(mutex_);
  void SetAlarm();

  const Runtime& runtime_;
  SessionState state_;
  // Only the turn uses it.
  bool has_alarm_ = false;
  absl::Mutex mutex_;
  std::vector<Submission> batches_ ABSL_GUARDED_BY(mutex_);
  size_t queued_edits_ ABSL_GUARDED_BY(mutex_) = 0;
  std::vector<Task> tasks_ ABSL_GUARDED_BY(mutex_);
  Task chore_ ABSL_GUARDED_BY(mutex_);
  bool has_turn_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_SESSION_H_
