#include "server/memory.h"

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "server/limits.h"

namespace lintel::server {

// It is asked for every batch, so the file stays open.
size_t ResidentBytes() {
  static const int statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  char text[128] = {};
  if (pread(statm, text, sizeof text - 1, 0) <= 0) return 0;
  char* second = nullptr;
  std::strtoull(text, &second, 10);
  return std::strtoull(second, nullptr, 10) * getpagesize();
}

size_t AvailableBytes() {
  size_t bytes = sysconf(_SC_PHYS_PAGES) * getpagesize();
  for (const char* path : {"/sys/fs/cgroup/memory.max",
                           "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    size_t limit = 0;
    if (std::ifstream(path) >> limit) bytes = std::min(bytes, limit);
  }
  return bytes;
}

absl::Status CheckMemory(const Limits& limits) {
  return CheckLimit(limits, kMaxMemory, ResidentBytes());
}

void ReleaseFreeMemory() { malloc_trim(0); }

}  // namespace lintel::server
