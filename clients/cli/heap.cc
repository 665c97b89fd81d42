#include "clients/cli/heap.h"

#include <malloc.h>
#include <oneapi/tbb/task_scheduler_observer.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "absl/debugging/leak_check.h"

namespace lintel::cli {
namespace {

// These sizes reserve only address space, and memory is taken as it is touched.
// A worker's is smaller, since glibc limits other threads' heaps to 64 MiB.
constexpr int kMainReserve = 512 << 20;
constexpr int kWorkerReserve = 60 << 20;

void AskForHugePages(size_t bytes) {
  void* const reserve = aligned_alloc(getpagesize(), bytes);
  if (reserve != nullptr) madvise(reserve, bytes, MADV_HUGEPAGE);
  std::free(reserve);
}

class WorkerHeaps final : public tbb::task_scheduler_observer {
 public:
  void on_scheduler_entry(bool is_worker) override {
    thread_local bool asked = false;
    if (is_worker && !std::exchange(asked, true)) {
      AskForHugePages(kWorkerReserve);
    }
  }
};

}  // namespace

void TuneHeapForOneBuild() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 2 * kMainReserve);
  // Heaps grow in large steps, and not by one system call for each page.
  mallopt(M_TOP_PAD, 32 << 20);
  AskForHugePages(kMainReserve);
  absl::IgnoreLeak(new WorkerHeaps)->observe();
}

}  // namespace lintel::cli
