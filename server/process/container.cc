#include "server/process/container.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace lintel::server {

size_t AvailableBytes(const std::filesystem::path& cgroup) {
  size_t bytes = sysconf(_SC_PHYS_PAGES) * getpagesize();
  for (const char* file : {"memory.max", "memory/memory.limit_in_bytes"}) {
    size_t limit = 0;
    if (std::ifstream(cgroup / file) >> limit) bytes = std::min(bytes, limit);
  }
  return bytes;
}

// With no limit, the quota is "max" or -1.
int AvailableCores(const std::filesystem::path& cgroup) {
  cpu_set_t set;
  const double cores = sched_getaffinity(0, sizeof set, &set) == 0
                           ? CPU_COUNT(&set)
                           : sysconf(_SC_NPROCESSORS_ONLN);
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(cgroup / "cpu.max") >> quota >> period)) {
    std::ifstream(cgroup / "cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream(cgroup / "cpu/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::min(cores, std::ceil(quota / period))
                                 : cores;
}

}  // namespace lintel::server
