#ifndef LINTEL_CLIENTS_CLI_BATCH_PROCESSES_H_
#define LINTEL_CLIENTS_CLI_BATCH_PROCESSES_H_

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace lintel::cli {

// Runs each task in a forked child process, so that a task which hangs, crashes
// or runs out of memory harms no other. The children are killed when this
// process ends. This process must have only one thread, as fork() requires.
class Processes {
 public:
  using Task = absl::FunctionRef<absl::StatusOr<std::string>()>;

  // Each task may take `timeout`, and use `memory` bytes.
  Processes(absl::Duration timeout, double memory)
      : timeout_(timeout), memory_(memory) {}
  Processes(const Processes&) = delete;
  Processes& operator=(const Processes&) = delete;
  ~Processes();

  size_t running() const { return children_.size(); }

  // Starts `task` in a child, which has a copy of this process's memory. `tag`
  // is any number by which the caller will know the task in Await.
  absl::Status Start(size_t tag, Task task);

  // Waits for any task to end, and returns its tag with its result or the
  // reason that it failed. At least one task must be running.
  std::pair<size_t, absl::StatusOr<std::string>> Await();

 private:
  struct Child {
    size_t tag;
    pid_t id;
    int pipe;
    std::chrono::steady_clock::time_point start;
    // The bytes read from `pipe` so far.
    std::string received;
    bool timed_out = false;
  };

  [[noreturn]] void RunChild(Task task, int pipe, pid_t parent) const;
  // Kills the children whose time is up, and returns the time until the next
  // child's is.
  absl::Duration EnforceTimeout();
  absl::StatusOr<std::string> Reap(Child child) const;

  const absl::Duration timeout_;
  const double memory_;
  std::vector<Child> children_;
};

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_PROCESSES_H_
