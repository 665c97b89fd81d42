#include "kernel/schedule/workers.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <utility>

namespace lintel {

// TBB counts the caller as one of its threads. Callers of Enqueue never join
// in, so the limit is one higher and the arena keeps no slot for them.
struct Workers::Pool {
  explicit Pool(int threads)
      : limit(tbb::global_control::max_allowed_parallelism, threads + 1),
        arena(threads, /*reserved_slots=*/0) {}

  tbb::global_control limit;
  tbb::task_arena arena;
  tbb::task_group enqueued;
};

Workers::Workers(int threads)
    : pool_(std::make_unique<Pool>(
          threads > 0 ? threads : tbb::info::default_concurrency())) {}

Workers::~Workers() { Drain(); }

void Workers::Drain() {
  Run([this] { pool_->enqueued.wait(); });
}

void Workers::Run(absl::FunctionRef<void()> task) {
  pool_->arena.execute(task);
}

void Workers::Enqueue(absl::AnyInvocable<void() &&> task) {
  // TBB calls its tasks as const. An exception would cancel every later task in
  // silence; ending the process is the lesser harm.
  auto owned = std::make_unique<absl::AnyInvocable<void() &&>>(std::move(task));
  pool_->arena.enqueue(
      pool_->enqueued.defer([owned = std::move(owned)]() noexcept {
        std::exchange(*owned, nullptr)();
      }));
}

}  // namespace lintel
