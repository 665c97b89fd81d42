#ifndef LINTEL_KERNEL_SCHEDULE_WORKERS_H_
#define LINTEL_KERNEL_SCHEDULE_WORKERS_H_

#include <memory>

#include "absl/functional/any_invocable.h"
#include "absl/functional/function_ref.h"

namespace lintel {

// The threads that passes run on. TBB's limit on threads is process-wide, so
// have one of these at a time. Thread-safe.
class Workers {
 public:
  // 0 means one for each core that the process may use.
  explicit Workers(int threads = 0);
  ~Workers();

  // Runs `task` on these threads, and waits for it.
  void Run(absl::FunctionRef<void()> task);

  // Runs `task` later, never on the calling thread's stack.
  void Enqueue(absl::AnyInvocable<void() &&> task);

  // Waits for all that was enqueued, and for all that that enqueues. The
  // destructor does so too.
  void Drain();

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_WORKERS_H_
