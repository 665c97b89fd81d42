#include "clients/cli/heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace lintel::cli {

void TuneHeapForOneBuild() {
  // Of address space. Memory is taken only as it is touched.
  constexpr int kReserve = 512 << 20;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 2 * kReserve);
  // So that other threads' heaps do not grow by a system call for each page.
  mallopt(M_TOP_PAD, 32 << 20);
  void* const reserve = aligned_alloc(getpagesize(), kReserve);
  if (reserve != nullptr) madvise(reserve, kReserve, MADV_HUGEPAGE);
  std::free(reserve);
}

}  // namespace lintel::cli
