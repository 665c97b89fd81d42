#include "server/session/supervisor.h"

#include <chrono>
#include <utility>

#include "absl/time/clock.h"
#include "kernel/geometry/work.h"

namespace lintel::server {

absl::Status Supervisor::Run(Check check, absl::FunctionRef<void()> work) {
  std::list<Job>::iterator job;
  {
    absl::MutexLock lock(mutex_);
    if (!all_stopped_.ok()) return all_stopped_;
    job = jobs_.insert(jobs_.end(), {check, absl::Now()});
    SetAlarm();
  }
  const Work::Bounds bounds = {job->source.get_token()};
  const Work bounded(bounds);
  work();
  absl::MutexLock lock(mutex_);
  absl::Status why_stopped = std::move(job->why_stopped);
  jobs_.erase(job);
  return why_stopped;
}

void Supervisor::StopAll(const absl::Status& why) {
  absl::MutexLock lock(mutex_);
  all_stopped_ = why;
  for (Job& job : jobs_) job.StopUnlessOk(why);
}

void Supervisor::Job::StopUnlessOk(const absl::Status& status) {
  why_stopped.Update(status);
  if (!status.ok()) source.request_stop();
}

// An idle server has no alarm, and so is never woken.
void Supervisor::SetAlarm() {
  if (jobs_.empty() || std::exchange(has_alarm_, true)) return;
  alarms_.Set(std::chrono::steady_clock::now() + std::chrono::milliseconds(20),
              [this] { CheckAll(); });
}

void Supervisor::CheckAll() {
  absl::MutexLock lock(mutex_);
  for (Job& job : jobs_) job.StopUnlessOk(job.check(absl::Now() - job.start));
  has_alarm_ = false;
  SetAlarm();
}

}  // namespace lintel::server
