#ifndef LINTEL_SERVER_SESSION_METRONOME_H_
#define LINTEL_SERVER_SESSION_METRONOME_H_

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>

#include "kernel/schedule/access.h"

namespace lintel::server {

// Says when a clock that follows real time must step.
class Metronome {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // The most steps taken at once. A clock that falls further behind runs slow.
  static constexpr int64_t kMostAtOnce = 4;

  // Returns when the next step is due. A stopped metronome restarts from `now`.
  Time NextBeat(Time now) {
    if (!next_) next_ = now + kPeriod;
    return *next_;
  }
  void Stop() { next_.reset(); }

  // Returns how many steps are due, at most kMostAtOnce, and counts them as
  // taken.
  int64_t TakeBeats(Time now) {
    if (now < NextBeat(now)) return 0;
    const int64_t beats = (now - *next_) / kPeriod + 1;
    *next_ += beats * kPeriod;
    return std::min(beats, kMostAtOnce);
  }

 private:
  static constexpr std::chrono::nanoseconds kPeriod{1'000'000'000 /
                                                    kStepsPerSecond};

  std::optional<Time> next_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_METRONOME_H_
