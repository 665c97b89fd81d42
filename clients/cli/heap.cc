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

// These are address space; memory is taken only as it is touched. Glibc gives
// each further thread heaps of at most 64 MiB.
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
  // So that other threads' heaps do not grow by a system call for each page.
  mallopt(M_TOP_PAD, 32 << 20);
  AskForHugePages(kMainReserve);
  absl::IgnoreLeak(new WorkerHeaps)->observe();
}

}  // namespace lintel::cli
