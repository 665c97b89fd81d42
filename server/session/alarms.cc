#include "server/session/alarms.h"

#include <utility>

namespace lintel::server {

void Alarms::Set(Time time, absl::AnyInvocable<void() &&> ring) {
  absl::MutexLock lock(mutex_);
  const auto added = due_.emplace(time, std::move(ring));
  if (added == due_.begin()) changed_.Signal();
}

void Alarms::Stop() {
  {
    absl::MutexLock lock(mutex_);
    stopped_ = true;
    changed_.Signal();
  }
  if (thread_.joinable()) thread_.join();
}

void Alarms::Run() {
  absl::MutexLock lock(mutex_);
  while (!stopped_) {
    const absl::Duration wait =
        due_.empty()
            ? absl::InfiniteDuration()
            : absl::FromChrono(due_.begin()->first - Time::clock::now());
    if (wait > absl::ZeroDuration()) {
      changed_.WaitWithTimeout(&mutex_, wait);
      continue;
    }
    auto alarm = due_.extract(due_.begin());
    mutex_.unlock();
    std::move(alarm.mapped())();
    mutex_.lock();
  }
}

}  // namespace lintel::server
