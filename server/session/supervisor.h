#ifndef LINTEL_SERVER_SESSION_SUPERVISOR_H_
#define LINTEL_SERVER_SESSION_SUPERVISOR_H_

#include <list>
#include <optional>
#include <stop_token>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "server/session/alarms.h"

namespace lintel::server {

// Stops work that is no longer wanted, such as an export whose caller has left.
// Thread-safe.
class Supervisor {
 public:
  // Returns why work that has run for `age` should stop, or OK. It is called on
  // another thread, and must not block.
  using Check = absl::FunctionRef<absl::Status(absl::Duration age)>;

  // `alarms` must be stopped before this is destroyed.
  explicit Supervisor(Alarms& alarms) : alarms_(alarms) {}

  // Runs `work` on this thread, within a Work (see kernel/geometry/work.h) that
  // is stopped once `check` fails. The check is made every 20 ms until `work`
  // returns. Returns the first failure, after which any result may be wrong.
  absl::Status Run(Check check, absl::FunctionRef<void()> work)
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Returns the Status or StatusOr that `work` returns, or else why `check`
  // stopped it or kept it from starting.
  template <typename Compute>
  auto ResultOf(Check check, Compute work) -> decltype(work()) {
    std::optional<decltype(work())> result;
    absl::Status status = check(absl::ZeroDuration());
    if (status.ok()) status = Run(check, [&] { result.emplace(work()); });
    if (!status.ok()) return status;
    return *std::move(result);
  }

  size_t running() ABSL_LOCKS_EXCLUDED(mutex_) {
    const absl::MutexLock lock(mutex_);
    return jobs_.size();
  }

  // Stops all work with `why`, and starts no more.
  void StopAll(const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  struct Job {
    void StopUnlessOk(const absl::Status& status);

    Check check;
    absl::Time start;
    std::stop_source source;
    absl::Status why_stopped;
  };

  void SetAlarm() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void CheckAll() ABSL_LOCKS_EXCLUDED(mutex_);

  Alarms& alarms_;
  absl::Mutex mutex_;
  std::list<Job> jobs_ ABSL_GUARDED_BY(mutex_);
  bool has_alarm_ ABSL_GUARDED_BY(mutex_) = false;
  absl::Status all_stopped_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_SUPERVISOR_H_
