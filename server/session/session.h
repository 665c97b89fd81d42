#ifndef LINTEL_SERVER_SESSION_SESSION_H_
#define LINTEL_SERVER_SESSION_SESSION_H_

#include <functional>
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
// the posted tasks and then commit the queued batches. Turns touch only
// authored state; see Builder for the rest. Thread-safe, and never blocks.
class Session : public std::enable_shared_from_this<Session> {
 public:
  using Task = absl::AnyInvocable<void(SessionState&) &&>;

  Session(const Runtime& runtime, SessionKey key)
      : runtime_(runtime), state_(runtime, std::move(key)) {}

  // Queues a batch. Batches are committed in the order of these calls. A dry
  // run reads the latest revision, and waits for no batch in the queue. It
  // fails, and does not reply, if the queue or the server's memory is full.
  absl::Status Apply(Submission batch) ABSL_LOCKS_EXCLUDED(mutex_);

  // Calls `reply` with what `answer` returns for a revision that holds every
  // batch which has been acknowledged, or with an error. `answer` runs in
  // `lane`, and is stopped if the call is abandoned, the session is deleted, or
  // memory runs short.
  template <typename Answer, typename Reply>
  void Ask(Lane lane, const Abandoned& abandoned, Answer answer, Reply reply) {
    Read(
        lane, abandoned,
        [this, abandoned, answer = std::move(answer), reply = std::move(reply)](
            const absl::StatusOr<Revision>& revision) mutable {
          if (!revision.ok()) {
            return static_cast<void>(std::move(reply)(revision.status()));
          }
          std::move(reply)(runtime_.supervisor.ResultOf(
              [&](absl::Duration age) { return CheckReader(abandoned, age); },
              [&] { return answer(*revision); }));
        });
  }

  // Calls `then` with the session's builder. That takes a turn only if the
  // session must first be loaded.
  void WithBuilder(
      absl::AnyInvocable<void(absl::StatusOr<std::shared_ptr<Builder>>) &&>
          then);
  // Returns the builder if it is in memory, and otherwise null.
  std::shared_ptr<Builder> LoadedBuilder() {
    return state_.FindBuilder(/*is_use=*/false);
  }

  // Runs `task` in a turn. If that needs a new turn, it queues in `lane`.
  void Post(Task task, Lane lane = Lane::kTurn) ABSL_LOCKS_EXCLUDED(mutex_);
  // Like Post, but replaces an earlier chore that is still waiting.
  void PostChore(Task chore) ABSL_LOCKS_EXCLUDED(mutex_);

  const SessionState& state() const { return state_; }
  // Returns the state for setup, before any other thread can reach the session.
  SessionState& unshared_state() { return state_; }

 private:
  // `count` is what the batch has added to `queued_dry_edits_`.
  void StartDryRun(Submission batch, size_t count) ABSL_LOCKS_EXCLUDED(mutex_);
  // Runs `task` in `lane` with the latest revision, or at once with an error.
  void Read(Lane lane, Abandoned abandoned,
            absl::AnyInvocable<void(const absl::StatusOr<Revision>&) &&> task);
  // Returns why a reader that has run for `age` should stop, or OK.
  absl::Status CheckReader(const Abandoned& abandoned,
                           absl::Duration age) const;
  void ScheduleTurn(Lane lane = Lane::kTurn)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void TakeTurn() ABSL_LOCKS_EXCLUDED(mutex_);

  const Runtime& runtime_;
  SessionState state_;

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
