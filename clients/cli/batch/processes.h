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

// Runs each task in a process of its own, so that one which hangs, crashes or
// exhausts its memory harms no other. They end with this process, which must
// have only one thread.
class Processes {
 public:
  using Task = absl::FunctionRef<absl::StatusOr<std::string>()>;

  // Both limits are for one task.
  Processes(absl::Duration timeout, double memory)
      : timeout_(timeout), memory_(memory) {}
  Processes(const Processes&) = delete;
  Processes& operator=(const Processes&) = delete;
  ~Processes();

  size_t running() const { return children_.size(); }

  // `task` sees this process's memory as it is now, and changes none of it.
  absl::Status Start(size_t tag, Task task);

  // The tag of the next task to end, and what it returned or why it did not.
  // One must be running.
  std::pair<size_t, absl::StatusOr<std::string>> Await();

 private:
  struct Child {
    size_t tag;
    pid_t id;
    int pipe;
    std::chrono::steady_clock::time_point start;
    std::string said;
    bool timed_out = false;
  };

  [[noreturn]] void RunChild(Task task, int pipe, pid_t parent) const;
  // Kills those that are late, and returns how long the rest have.
  absl::Duration EnforceTimeout();
  absl::StatusOr<std::string> Reap(Child child) const;

  const absl::Duration timeout_;
  const double memory_;
  std::vector<Child> children_;
};

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_PROCESSES_H_
