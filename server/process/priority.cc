#include "server/process/priority.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

namespace lintel::server {
namespace {

// The argument of sched_setattr(2), which older C libraries do not declare.
struct Scheduling {
  uint32_t size = sizeof(Scheduling);
  uint32_t policy;
  uint64_t flags = 0;
  int32_t nice;
  uint32_t priority = 0;
  uint64_t runtime;
  uint64_t deadline = 0;
  uint64_t period = 0;
};

}  // namespace

// From Linux 6.12, `runtime` is the thread's time slice in nanoseconds, and a
// thread with a shorter one takes the core as soon as it wakes. The usual slice
// is at most 2.8 ms. If the call fails, edits are only slower under load.
void LowerThreadPriority() {
  const Scheduling scheduling = {
      .policy = SCHED_BATCH,
      .nice = std::min(getpriority(PRIO_PROCESS, 0) + 10, 19),
      .runtime = 3'000'000};
  syscall(SYS_sched_setattr, 0, &scheduling, 0);
}

}  // namespace lintel::server
