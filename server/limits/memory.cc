#include "server/limits/memory.h"

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <cstdlib>

#include "server/limits/limits.h"

namespace lintel::server {

// This is called for every batch, so the file stays open.
size_t ResidentBytes() {
  static const int statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  char text[128] = {};
  if (pread(statm, text, sizeof text - 1, 0) <= 0) return 0;
  char* second = nullptr;
  std::strtoull(text, &second, 10);
  return std::strtoull(second, nullptr, 10) * getpagesize();
}

absl::Status CheckMemory(const Limits& limits) {
  return CheckLimit(limits, kMaxMemory, ResidentBytes());
}

absl::Status CheckHeadroom(const Limits& limits) {
  return CheckLimit(limits, kMaxMemory, ResidentBytes() / 0.9);
}

void ReleaseFreeMemory() { malloc_trim(0); }

}  // namespace lintel::server
