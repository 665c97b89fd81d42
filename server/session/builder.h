#ifndef LINTEL_SERVER_SESSION_BUILDER_H_
#define LINTEL_SERVER_SESSION_BUILDER_H_

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "server/session/live_scene.h"
#include "server/session/runtime.h"

namespace lintel::server {

// Returns true once a call's client has left. It must not be used after the
// call has been answered.
using Abandoned = std::function<bool()>;

// Builds one session's commits, in order, apart from the turns that make them.
// So however slow the build is, the scene can be edited, copied and deleted.
//
// A build can be stopped between any two nodes, and later goes on from there:
//
// - After a quarter of a second, it moves to a queue of slow builds.
// - With no viewer and no caller waiting, it then rests until one comes.
// - After a second it gives way, to take in later commits that may make it
//   pointless, or to let another session have its thread. That time doubles
//   whenever it does, so it finishes in the end.
//
// Thread-safe, and never blocks.
class Builder : public std::enable_shared_from_this<Builder> {
 public:
  // A caller who waits for the world to be up to date.
  struct Waiter {
    Abandoned abandoned;
    // This gets the only access to the world, and must be quick. It gets an
    // error instead if the caller leaves or the build cannot finish.
    absl::AnyInvocable<void(absl::StatusOr<LiveScene*>) &&> then;
    // True if `then` is not quick, and so must run in the background.
    bool is_slow = false;
  };

  // `scene` must be new, as for a World. Nothing is built until it is needed.
  Builder(const Runtime& runtime, SessionKey key, Scene scene, SceneUsage usage,
          uint64_t revision);

  // Queues a commit, with any caller who waits for it. Readers see it from now
  // on, but it may not be built until Start.
  void Submit(Change change, std::optional<Waiter> waiter)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Starts any build that is due. If `hand_over`, see TaskPool::HandOver.
  void Start(bool hand_over) ABSL_LOCKS_EXCLUDED(mutex_);
  // Rebuilds what depends on the assets.
  void RereadFiles() ABSL_LOCKS_EXCLUDED(mutex_);

  // Answers the callers who have left, and builds the nodes for which there is
  // now room. Call it now and then.
  void Tidy() ABSL_LOCKS_EXCLUDED(mutex_);

  // Serves `waiter` once every commit so far is built and published.
  void Await(Waiter waiter) ABSL_LOCKS_EXCLUDED(mutex_);
  // Like Await, but gives a revision, and on this thread if it is up to date.
  void Read(Abandoned abandoned,
            absl::AnyInvocable<void(absl::StatusOr<Revision>) &&> then)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // See LiveScene::UpdateClock.
  void UpdateClock(
      v1::UpdateClockRequest request, Abandoned abandoned,
      absl::AnyInvocable<void(absl::StatusOr<v1::Clock>) &&> reply);

  // Stops the build for good. Viewers and callers get `why`, now and later.
  void Close(const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_);

  size_t viewer_count() { return live_.feeds().listener_count(); }
  // Returns when it last had a viewer, or InfiniteFuture while anyone watches
  // or waits.
  absl::Time last_wanted() ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  static constexpr absl::Duration kUsualTime = absl::Milliseconds(250);
  static constexpr absl::Duration kFirstPatience = absl::Seconds(1);

  struct Waiting {
    // The number of changes that must be built first.
    uint64_t changes;
    Waiter waiter;
  };
  using WaitingList = std::list<Waiting>;

  // Why a build is stopped, to go on later.
  enum class Pause : uint8_t {
    kSlow,
    kUnwanted,
    kForLaterCommits,
    kForOtherSessions,
    kForMemory
  };

  static void Fail(WaitingList waiting, const absl::Status& why);

  WaitingList TakeWaitersIf(absl::FunctionRef<bool(const Waiting&)> takes)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool IsWanted() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  Lane NextLane() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Schedule(bool hand_over = false) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // The task on the pool: one build, and then the callers that it satisfies.
  void Run(Lane lane) ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns the changes for the next build, or nullopt if none is needed.
  std::optional<std::vector<Change>> TakeChanges() ABSL_LOCKS_EXCLUDED(mutex_);
  bool IsWorthBuilding(const std::vector<Change>& changes)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns true if the build finished.
  bool Build(const std::vector<Change>& changes, Lane lane)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns why a build that has run in `lane` for `age` should pause, if it
  // should.
  std::optional<Pause> ReasonToPause(Lane lane, absl::Duration age)
      ABSL_LOCKS_EXCLUDED(mutex_);
  void AfterPause(Pause why) ABSL_LOCKS_EXCLUDED(mutex_);
  void ServeWaiters(Lane lane) ABSL_LOCKS_EXCLUDED(mutex_);
  // Fails the callers who have left, and returns the status of Close.
  absl::Status DropAbandoned() ABSL_LOCKS_EXCLUDED(mutex_);
  // Runs steps of the clock, which only Close or the server's end can stop.
  absl::Status RunSteps(absl::FunctionRef<void()> steps);
  // Calls `ring` at `time`, unless the builder has gone by then.
  void SetAlarm(Alarms::Time time, void (Builder::*ring)());
  void Play();
  void RetryMemory() ABSL_LOCKS_EXCLUDED(mutex_);

  const Runtime& runtime_;
  const SessionKey key_;
  // Only Run may use this, or the lock's holder while `is_running_` is false.
  LiveScene live_;
  // True while an alarm is set for the clock's next step.
  std::atomic<bool> has_alarm_ = false;

  absl::Mutex mutex_;
  absl::Status closed_ ABSL_GUARDED_BY(mutex_);
  std::deque<Change> changes_ ABSL_GUARDED_BY(mutex_);
  WaitingList waiting_ ABSL_GUARDED_BY(mutex_);
  // The number of changes that were ever submitted, and the last one's
  // revision.
  uint64_t submitted_ ABSL_GUARDED_BY(mutex_) = 0;
  uint64_t revision_ ABSL_GUARDED_BY(mutex_);
  // True while Run is queued or running.
  bool is_running_ ABSL_GUARDED_BY(mutex_) = false;
  // True while the server is too short of memory for a long build.
  bool lacks_memory_ ABSL_GUARDED_BY(mutex_) = false;

  // A build that has been started, or is due, but has not finished.
  struct Unfinished {
    // The lane in which it goes on.
    Lane lane = Lane::kBuild;
    // How long it runs before it gives way to later commits, and to other
    // sessions.
    absl::Duration patience_for_commits = kFirstPatience;
    absl::Duration patience_for_sessions = kFirstPatience;
    // True if it has given way to the changes that wait, and so takes them all
    // in.
    bool takes_all = false;
    // True if one of its changes wants its warnings.
    bool wants_warnings = false;
  };
  std::optional<Unfinished> unfinished_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_BUILDER_H_
