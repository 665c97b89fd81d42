#include "kernel/schedule/workers.h"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <chrono>
#include <thread>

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

// Each task waits for the others, so every one needs a thread of its own.
void Workers::StartThreads() {
  const int threads = pool_->arenas.local().max_concurrency();
  const auto deadline =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  std::atomic<int> started = 0;
  Run([&] {
    tbb::parallel_for(
        0, threads,
        [&](int) {
          for (++started; started < threads &&
                          std::chrono::steady_clock::now() < deadline;) {
            std::this_thread::yield();
          }
        },
        tbb::simple_partitioner());
  });
}

void Workers::Run(absl::FunctionRef<void()> task) {
  pool_->arenas.local().execute(task);
}

}  // namespace lintel
