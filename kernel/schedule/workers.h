#ifndef LINTEL_KERNEL_SCHEDULE_WORKERS_H_
#define LINTEL_KERNEL_SCHEDULE_WORKERS_H_

#include <memory>

#include "absl/functional/function_ref.h"

namespace lintel {

// The pool of threads that help with passes. TBB's limit on threads is
// process-wide, so only one pool should exist at a time. Thread-safe.
class Workers {
 public:
  // `threads` is the most threads that work on one task. 0 means one for each
  // core that the process may use.
  explicit Workers(int threads = 0);
  ~Workers();

  // Starts the threads now. Otherwise each starts when first needed, and
  // inherits the priority of the thread that needed it.
  void StartThreads();

  // Runs `task` at once on the calling thread, which the workers join for its
  // parallel parts. No task ever waits for another.
  void Run(absl::FunctionRef<void()> task);

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCHEDULE_WORKERS_H_
