#ifndef LINTEL_SERVER_SESSION_ALARMS_H_
#define LINTEL_SERVER_SESSION_ALARMS_H_

#include <chrono>
#include <map>
#include <thread>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "absl/synchronization/mutex.h"

namespace lintel::server {

// Calls functions at set times, on one thread that sleeps in between.
// Thread-safe.
class Alarms {
 public:
  using Time = std::chrono::steady_clock::time_point;

  ~Alarms() { Stop(); }

  // Calls `ring` at `time`, or soon after. `ring` must not block.
  void Set(Time time, absl::AnyInvocable<void() &&> ring)
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Stops the thread. No function is called after this returns.
  void Stop() ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  void Run() ABSL_LOCKS_EXCLUDED(mutex_);

  absl::Mutex mutex_;
  absl::CondVar changed_;
  std::multimap<Time, absl::AnyInvocable<void() &&>> due_
      ABSL_GUARDED_BY(mutex_);
  bool stopped_ ABSL_GUARDED_BY(mutex_) = false;
  std::thread thread_{[this] { Run(); }};
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_ALARMS_H_
