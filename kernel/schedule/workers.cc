#include "kernel/schedule/workers.h"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

namespace lintel {

// Each caller has an arena of its own, so that it always finds a free slot, and
// never takes up another's work, which could be far longer than its own.
struct Workers::Pool {
  explicit Pool(int threads)
      : limit(tbb::global_control::max_allowed_parallelism, threads),
        arenas(threads) {}

  tbb::global_control limit;
  tbb::enumerable_thread_specific<tbb::task_arena> arenas;
};

Workers::Workers(int threads)
    : pool_(std::make_unique<Pool>(
          threads > 0 ? threads : tbb::info::default_concurrency())) {}

Workers::~Workers() = default;

void Workers::Run(absl::FunctionRef<void()> task) {
  pool_->arenas.local().execute(task);
}

}  // namespace lintel
