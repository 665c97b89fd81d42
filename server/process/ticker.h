#ifndef LINTEL_SERVER_PROCESS_TICKER_H_
#define LINTEL_SERVER_PROCESS_TICKER_H_

#include <functional>
#include <thread>
#include <utility>

#include "absl/synchronization/notification.h"
#include "absl/time/time.h"

namespace lintel::server {

// Calls a function after each pause, on a thread of its own, until destroyed.
class Ticker {
 public:
  Ticker(absl::Duration pause, std::function<void()> tick)
      : thread_([this, pause, tick = std::move(tick)] {
          while (!stop_.WaitForNotificationWithTimeout(pause)) tick();
        }) {}
  ~Ticker() { stop_.Notify(); }

 private:
  absl::Notification stop_;
  std::jthread thread_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_PROCESS_TICKER_H_
