#include "kernel/geometry/work.h"

#include <ctime>
#include <utility>

#include "absl/base/no_destructor.h"

namespace lintel {
namespace {

const absl::NoDestructor<Work::Bounds> kUnbounded;

double SecondsOn(clockid_t clock) {
  timespec time = {};
  clock_gettime(clock, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

}  // namespace

const Work::Bounds& Work::bounds() {
  return current_ != nullptr ? current_->bounds_ : *kUnbounded;
}

bool Work::Check() {
  if (halt_ != Halt::kNone) return true;
  if (bounds_.stop.stop_requested()) {
    halt_ = Halt::kStopped;
  } else if (IsOutOfTime()) {
    halt_ = Halt::kOutOfTime;
  }
  return halt_ != Halt::kNone;
}

// Reading the processor time is a system call, so a thread does it only once in
// each tick of the coarse clock, which is a few milliseconds.
bool Work::IsOutOfTime() {
  static constinit thread_local double last_tick = 0;
  const double tick = SecondsOn(CLOCK_MONOTONIC_COARSE);
  if (std::exchange(last_tick, tick) == tick) return bounds_.seconds == 0;
  const double now = SecondsOn(CLOCK_THREAD_CPUTIME_ID);
  if (!start_) start_ = now;
  return now - *start_ >= bounds_.seconds;
}

bool WorkingMemory::Check(size_t bytes) {
  if (!charge_) charge_.emplace(Work::bounds().budget);
  if (!Work::Halted() && charge_->Resize(bytes)) {
    checked_ = bytes;
    return true;
  }
  Work::RunOutOfRoom();
  Release();
  return false;
}

}  // namespace lintel
