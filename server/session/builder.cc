#include "server/session/builder.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "wire/status_macros.h"

namespace lintel::server {

Builder::Builder(const Runtime& runtime, SessionKey key, Scene scene,
                 SceneUsage usage, uint64_t revision)
    : runtime_(runtime),
      key_(std::move(key)),
      live_(runtime, key_.tenant, std::move(scene), std::move(usage), revision),
      revision_(revision),
      unfinished_(Unfinished{.lane = Lane::kFirstBuild}) {}

void Builder::Submit(Change change, std::optional<Waiter> waiter) {
  absl::ReleasableMutexLock lock(mutex_);
  if (const absl::Status closed = closed_; !closed.ok()) {
    lock.Release();
    if (waiter) std::move(waiter->then)(closed);
    return;
  }
  revision_ = change.revision;
  changes_.push_back(std::move(change));
  ++submitted_;
  if (waiter) waiting_.push_back({submitted_, *std::move(waiter)});
}

void Builder::Start(bool hand_over) {
  absl::MutexLock lock(mutex_);
  Schedule(hand_over);
}

void Builder::RereadFiles() {
  absl::MutexLock lock(mutex_);
  changes_.push_back({.revision = revision_, .rereads_files = true});
  ++submitted_;
  Schedule();
}

void Builder::Tidy() {
  DropAbandoned().IgnoreError();
  absl::MutexLock lock(mutex_);
  if (!is_running_ && !unfinished_ && live_.RetryIfRoom()) {
    unfinished_ = Unfinished();
  }
  Schedule();
}

void Builder::Await(Waiter waiter) {
  absl::ReleasableMutexLock lock(mutex_);
  if (const absl::Status closed = closed_; !closed.ok()) {
    lock.Release();
    return std::move(waiter.then)(closed);
  }
  waiting_.push_back({submitted_, std::move(waiter)});
  Schedule();
}

void Builder::Read(Abandoned abandoned,
                   absl::AnyInvocable<void(absl::StatusOr<Revision>) &&> then) {
  absl::ReleasableMutexLock lock(mutex_);
  if (!is_running_ && !unfinished_ && live_.RetryIfRoom()) {
    unfinished_ = Unfinished();
  }
  if (closed_.ok() && !is_running_ && !unfinished_ && changes_.empty()) {
    Revision latest = live_.Latest();
    lock.Release();
    return std::move(then)(std::move(latest));
  }
  lock.Release();
  Await({std::move(abandoned),
         [then =
              std::move(then)](const absl::StatusOr<LiveScene*>& live) mutable {
           if (!live.ok()) return std::move(then)(live.status());
           std::move(then)((*live)->Latest());
         }});
}

void Builder::UpdateClock(
    v1::UpdateClockRequest request, Abandoned abandoned,
    absl::AnyInvocable<void(absl::StatusOr<v1::Clock>) &&> reply) {
  const bool is_slow = request.steps() > kStepsPerSecond;
  Await({abandoned,
         [this, request = std::move(request), abandoned,
          reply = std::move(reply)](
             const absl::StatusOr<LiveScene*>& live) mutable {
           const absl::Status status =
               live.ok()
                   ? RunSteps([&] { live_.UpdateClock(request, abandoned); })
                   : live.status();
           if (!status.ok()) return std::move(reply)(status);
           std::move(reply)(live_.clock());
         },
         is_slow});
}

void Builder::Close(const absl::Status& why) {
  absl::ReleasableMutexLock lock(mutex_);
  closed_.Update(why);
  changes_.clear();
  WaitingList waiting = std::exchange(waiting_, {});
  lock.Release();
  live_.feeds().Close(why);
  Fail(std::move(waiting), why);
}

absl::Time Builder::last_wanted() {
  absl::MutexLock lock(mutex_);
  return waiting_.empty() ? live_.feeds().last_watched()
                          : absl::InfiniteFuture();
}

void Builder::Fail(WaitingList waiting, const absl::Status& why) {
  for (Waiting& each : waiting) std::move(each.waiter.then)(why);
}

bool Builder::IsWanted() { return !waiting_.empty() || viewer_count() > 0; }

void Builder::Schedule(bool hand_over) {
  if (is_running_ || lacks_memory_ || !closed_.ok()) return;
  if (changes_.empty() && waiting_.empty() && !(unfinished_ && IsWanted())) {
    return;
  }
  is_running_ = true;
  const Lane lane = NextLane();
  std::invoke(hand_over ? &TaskPool::HandOver : &TaskPool::Enqueue,
              runtime_.tasks, key_.tenant, lane,
              [self = shared_from_this(), lane] { self->Run(lane); });
}

// A commit may have mended a long build, which then does not queue with the
// rest.
Lane Builder::NextLane() const {
  const Lane lane = unfinished_ ? unfinished_->lane : Lane::kBuild;
  const bool steps_slowly = std::ranges::any_of(
      waiting_, [](const Waiting& each) { return each.waiter.is_slow; });
  return (lane < Lane::kSlowBuild && steps_slowly) ||
                 (lane == Lane::kLongBuild && !changes_.empty())
             ? Lane::kSlowBuild
             : lane;
}

// Work that arrives meanwhile goes to the back of the pool's queue, so a busy
// session cannot keep a thread to itself.
void Builder::Run(Lane lane) {
  if (lane != Lane::kBuild) DropAbandoned().IgnoreError();
  const std::optional<std::vector<Change>> changes = TakeChanges();
  const bool is_built =
      !changes || (IsWorthBuilding(*changes) && Build(*changes, lane));
  if (is_built) ServeWaiters(lane);
  const auto next_step = is_built ? live_.NextStep() : std::nullopt;
  if (next_step && !has_alarm_.exchange(true)) {
    SetAlarm(*next_step, &Builder::Play);
  }
  absl::MutexLock lock(mutex_);
  if (is_built && live_.RetryIfRoom()) unfinished_ = Unfinished();
  is_running_ = false;
  Schedule();
}

// A change that wants its warnings has a build to itself, unless the build
// before it has had to give way.
std::optional<std::vector<Change>> Builder::TakeChanges() {
  absl::MutexLock lock(mutex_);
  std::vector<Change> taken;
  for (; !changes_.empty(); changes_.pop_front()) {
    const bool wants_warnings = changes_.front().wants_warnings;
    if (!unfinished_) {
      unfinished_ = Unfinished();
    } else if (!unfinished_->takes_all &&
               (wants_warnings || unfinished_->wants_warnings)) {
      break;
    }
    unfinished_->wants_warnings |= wants_warnings;
    taken.push_back(std::move(changes_.front()));
  }
  if (!unfinished_) return std::nullopt;
  unfinished_->takes_all = false;
  return taken;
}

// The callers may all have left while the build was queued.
bool Builder::IsWorthBuilding(const std::vector<Change>& changes) {
  absl::MutexLock lock(mutex_);
  return !changes.empty() || !changes_.empty() || IsWanted();
}

bool Builder::Build(const std::vector<Change>& changes, Lane lane) {
  bool is_built = false;
  std::optional<Pause> pause;
  const auto check = [&](absl::Duration age) -> absl::Status {
    RETURN_IF_ERROR(DropAbandoned());
    if (!pause) pause = ReasonToPause(lane, age);
    return pause ? absl::AbortedError("the build pauses") : absl::OkStatus();
  };
  const absl::Status why_stopped = runtime_.supervisor.Run(check, [&] {
    runtime_.builds.Run(key_, [&] {
      for (const Change& change : changes) live_.Apply(change);
      is_built = live_.Build();
    });
  });
  if (!is_built) {
    pause ? AfterPause(*pause) : Close(why_stopped);
    return false;
  }
  absl::MutexLock lock(mutex_);
  unfinished_.reset();
  return true;
}

std::optional<Builder::Pause> Builder::ReasonToPause(Lane lane,
                                                     absl::Duration age) {
  if (age < kUsualTime) return std::nullopt;
  if (!CheckHeadroom(runtime_.limits).ok()) return Pause::kForMemory;
  if (lane < Lane::kSlowBuild) return Pause::kSlow;
  absl::MutexLock lock(mutex_);
  if (!IsWanted()) return Pause::kUnwanted;
  if (age > unfinished_->patience_for_commits && !changes_.empty()) {
    return Pause::kForLaterCommits;
  }
  const absl::Duration patience = lane == Lane::kLongBuild
                                      ? unfinished_->patience_for_sessions
                                      : unfinished_->patience_for_commits;
  if (age > patience && runtime_.tasks.IsCrowded(key_.tenant, lane)) {
    return Pause::kForOtherSessions;
  }
  return std::nullopt;
}

void Builder::AfterPause(Pause why) {
  absl::ReleasableMutexLock lock(mutex_);
  Unfinished& build = *unfinished_;
  build.lane =
      std::max(build.lane, why == Pause::kForOtherSessions ? Lane::kLongBuild
                                                           : Lane::kSlowBuild);
  build.takes_all = why != Pause::kSlow && !changes_.empty();
  if (why == Pause::kForLaterCommits) build.patience_for_commits *= 2;
  if (why == Pause::kForOtherSessions) build.patience_for_sessions *= 2;
  if (why != Pause::kForMemory) return;
  lacks_memory_ = true;
  SetAlarm(std::chrono::steady_clock::now() + std::chrono::seconds(1),
           &Builder::RetryMemory);
  WaitingList waiting = std::exchange(waiting_, {});
  lock.Release();
  Fail(std::move(waiting),
       absl::ResourceExhaustedError("the build goes past " +
                                    runtime_.limits.Describe(kMaxMemory)));
}

// A slow waiter is served only in the background, and only one in each Run.
void Builder::ServeWaiters(Lane lane) {
  absl::ReleasableMutexLock lock(mutex_);
  const uint64_t built = submitted_ - changes_.size();
  bool takes_slow = lane >= Lane::kSlowBuild;
  WaitingList served = TakeWaitersIf([&](const Waiting& each) {
    return each.changes <= built &&
           (!each.waiter.is_slow || std::exchange(takes_slow, false));
  });
  lock.Release();
  for (Waiting& each : served) {
    // A step of the clock for an earlier caller may have been cut short.
    absl::ReleasableMutexLock again(mutex_);
    const absl::Status closed = closed_;
    again.Release();
    std::move(each.waiter.then)(closed.ok() ? absl::StatusOr<LiveScene*>(&live_)
                                            : closed);
  }
}

Builder::WaitingList Builder::TakeWaitersIf(
    absl::FunctionRef<bool(const Waiting&)> takes) {
  WaitingList taken;
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    const auto each = next++;
    if (takes(*each)) taken.splice(taken.end(), waiting_, each);
  }
  return taken;
}

absl::Status Builder::DropAbandoned() {
  absl::ReleasableMutexLock lock(mutex_);
  WaitingList abandoned = TakeWaitersIf(
      [](const Waiting& each) { return each.waiter.abandoned(); });
  absl::Status closed = closed_;
  lock.Release();
  Fail(std::move(abandoned), absl::CancelledError());
  return closed;
}

absl::Status Builder::RunSteps(absl::FunctionRef<void()> steps) {
  absl::Status status = runtime_.supervisor.Run(
      [this](absl::Duration) { return DropAbandoned(); },
      [&] { runtime_.builds.Run(key_, steps); });
  if (!status.ok()) Close(status);
  return status;
}

void Builder::SetAlarm(Alarms::Time time, void (Builder::*ring)()) {
  runtime_.alarms.Set(time, [weak = weak_from_this(), ring] {
    if (const std::shared_ptr<Builder> self = weak.lock()) {
      std::invoke(ring, *self);
    }
  });
}

// A clock that stops sets no alarm, and only Run can start it again.
void Builder::Play() {
  has_alarm_ = false;
  Await({[] { return false; },
         [this](const absl::StatusOr<LiveScene*>& live) {
           if (live.ok()) RunSteps([&] { live_.Play(); }).IgnoreError();
         }});
}

void Builder::RetryMemory() {
  absl::MutexLock lock(mutex_);
  lacks_memory_ = false;
  Schedule();
}

}  // namespace lintel::server
