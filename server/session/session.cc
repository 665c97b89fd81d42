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

void Session::StartDryRun(Submission batch, size_t count) {
  const Abandoned abandoned = batch.abandoned;
  auto reply = [this, count, reply = std::move(batch.reply)](
                   absl::StatusOr<v1::ApplyResponse> answer) mutable {
    {
      const absl::MutexLock lock(mutex_);
      queued_dry_edits_ -= count;
    }
    std::move(reply)(std::move(answer));
  };
  Ask(
      Lane::kTrial, abandoned,
      [this, batch = std::move(batch)](const Revision& revision) {
        return absl::StatusOr<v1::ApplyResponse>(
            DryRun(runtime_, state_.key(), revision, batch));
      },
      std::move(reply));
}

void Session::Read(
    Lane lane, Abandoned abandoned,
    absl::AnyInvocable<void(const absl::StatusOr<Revision>&) &&> task) {
  auto place = std::make_unique<Share>(runtime_.ledger, kMaxQuestions,
                                       state_.key().tenant);
  if (absl::Status room = place->Resize(1); !room.ok()) {
    return std::move(task)(std::move(room));
  }
  auto run = [self = shared_from_this(), lane, place = std::move(place),
              task =
                  std::move(task)](absl::StatusOr<Revision> revision) mutable {
    if (!revision.ok()) return std::move(task)(revision);
    self->runtime_.tasks.Enqueue(
        self->state_.key().tenant, lane,
        [self, place = std::move(place), task = std::move(task),
         revision = std::move(revision)]() mutable {
          std::move(task)(revision);
        });
  };
  WithBuilder(
      [abandoned = std::move(abandoned), run = std::move(run)](
          const absl::StatusOr<std::shared_ptr<Builder>>& builder) mutable {
        if (!builder.ok()) return run(builder.status());
        (*builder)->Read(std::move(abandoned), std::move(run));
      });
}

absl::Status Session::CheckReader(const Abandoned& abandoned,
                                  absl::Duration age) const {
  if (abandoned()) return absl::CancelledError();
  RETURN_IF_ERROR(state_.status());
  return age == absl::ZeroDuration() ? CheckMemory(runtime_.limits)
                                     : CheckHeadroom(runtime_.limits);
}

void Session::WithBuilder(
    absl::AnyInvocable<void(absl::StatusOr<std::shared_ptr<Builder>>) &&>
        then) {
  if (auto builder = state_.FindBuilder(/*is_use=*/true)) {
    return std::move(then)(std::move(builder));
  }
  Post([then = std::move(then)](SessionState& state) mutable {
    std::move(then)(state.LoadBuilder());
  });
}

void Session::Post(Task task, Lane lane) {
  absl::MutexLock lock(mutex_);
  tasks_.push_back(std::move(task));
  ScheduleTurn(lane);
}

void Session::PostChore(Task chore) {
  absl::MutexLock lock(mutex_);
  chore_ = std::move(chore);
  ScheduleTurn();
}

void Session::ScheduleTurn(Lane lane) {
  if (std::exchange(has_turn_, true)) return;
  runtime_.tasks.Enqueue(state_.key().tenant, lane,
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
  state_.StartBuild(/*hand_over=*/true);
  absl::MutexLock lock(mutex_);
  has_turn_ = false;
  if (!batches_.empty() || !tasks_.empty() || chore_) ScheduleTurn();
}

}  // namespace lintel::server
