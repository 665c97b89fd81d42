#include "server/session/session.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "server/session/dry_run.h"
#include "wire/status_macros.h"

namespace lintel::server {

absl::Status Session::Apply(Submission batch) {
  if (runtime_.lease != nullptr) {
    RETURN_IF_ERROR(runtime_.lease->held());
  }
  Screen(batch, runtime_.limits);
  const auto& edits = batch.request.edits();
  // A batch that only deletes is allowed even when memory is full, to free
  // some.
  if (!absl::c_all_of(edits, std::mem_fn(&v1::Edit::has_delete_))) {
    RETURN_IF_ERROR(CheckMemory(runtime_.limits));
  }
  const size_t count = std::max(edits.size(), 1);
  absl::ReleasableMutexLock lock(mutex_);
  RETURN_IF_ERROR(CheckLimit(runtime_.limits, kMaxQueuedEdits,
                             queued_edits_ + queued_dry_edits_ + count));
  if (batch.request.dry_run()) {
    queued_dry_edits_ += count;
    lock.Release();
    StartDryRun(std::move(batch), count);
    return absl::OkStatus();
  }
  queued_edits_ += count;
  batches_.push_back(std::move(batch));
  ScheduleTurn();
  return absl::OkStatus();
}

// An Edit stream waits for its dry run, which must therefore not queue behind
// exports.
void Session::StartDryRun(Submission batch, size_t count) {
  Read(
      [this, count,
       batch = std::move(batch)](absl::StatusOr<Revision> revision) mutable {
        {
          const absl::MutexLock lock(mutex_);
          queued_dry_edits_ -= count;
        }
        if (batch.abandoned()) revision = absl::CancelledError();
        if (!revision.ok()) return std::move(batch.reply)(revision.status());
        std::move(batch.reply)(
            DryRun(runtime_, state_.key(), *revision, batch));
      },
      /*is_heavy=*/false);
}

void Session::Read(absl::AnyInvocable<void(absl::StatusOr<Revision>) &&> task,
                   bool is_heavy) {
  state_.Read([self = shared_from_this(), is_heavy, task = std::move(task)](
                  std::optional<Revision> revision) mutable {
    if (revision) {
      return std::invoke(
          is_heavy ? &TaskPool::EnqueueHeavy : &TaskPool::Enqueue,
          self->runtime_.tasks, self->state_.key().tenant,
          [self, task = std::move(task),
           revision = *std::move(revision)]() mutable {
            std::move(task)(std::move(revision));
          });
    }
    self->Post(
        [self, is_heavy, task = std::move(task)](SessionState& state) mutable {
          const absl::Status loaded = state.Live().status();
          loaded.ok() ? self->Read(std::move(task), is_heavy)
                      : std::move(task)(loaded);
        });
  });
}

void Session::Post(Task task) {
  absl::MutexLock lock(mutex_);
  tasks_.push_back(std::move(task));
  ScheduleTurn();
}

void Session::PostChore(Task chore) {
  absl::MutexLock lock(mutex_);
  chore_ = std::move(chore);
  ScheduleTurn();
}

void Session::ScheduleTurn() {
  if (std::exchange(has_turn_, true)) return;
  runtime_.tasks.Enqueue(state_.key().tenant,
                         [self = shared_from_this()] { self->TakeTurn(); });
}

// Work that arrives meanwhile goes to the back of the pool's queue, so a busy
// session cannot keep a thread to itself.
void Session::TakeTurn() {
  std::vector<Submission> batches;
  std::vector<Task> tasks;
  {
    absl::MutexLock lock(mutex_);
    batches.swap(batches_);
    queued_edits_ = 0;
    tasks.swap(tasks_);
    if (chore_) tasks.push_back(std::exchange(chore_, nullptr));
  }
  for (Task& task : tasks) std::move(task)(state_);
  state_.Commit(std::move(batches));
  SetAlarm();

  absl::MutexLock lock(mutex_);
  has_turn_ = false;
  if (!batches_.empty() || !tasks_.empty() || chore_) ScheduleTurn();
}

// A clock that stops sets no alarm, and only a turn can start it again.
void Session::SetAlarm() {
  const std::optional<Metronome::Time> next = state_.NextStep();
  if (!next || std::exchange(has_alarm_, true)) return;
  runtime_.alarms.Set(*next, [weak = weak_from_this()] {
    const std::shared_ptr<Session> session = weak.lock();
    if (session == nullptr) return;
    session->Post([self = session.get()](SessionState& state) {
      self->has_alarm_ = false;
      state.Play();
    });
  });
}

}  // namespace lintel::server
