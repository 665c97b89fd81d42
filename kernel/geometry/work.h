#ifndef LINTEL_KERNEL_GEOMETRY_WORK_H_
#define LINTEL_KERNEL_GEOMETRY_WORK_H_

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>

#include "kernel/geometry/budget.h"

namespace lintel {

// Bounds what the calling thread does while this object lives, such as building
// one node or writing one file:
//
//   const Work work(bounds);
//   Mesh mesh = BuildSomething();
//   if (Work::halt() != Work::Halt::kNone) return;  // `mesh` is incomplete.
//
// A function that can take long calls Halted now and then, and returns early if
// it is true. Its result is then safe to use, but wrong. It must not be cached,
// and whoever made the Work discards it.
//
// Objects nest, and the static methods refer to the thread's innermost one.
// With no object, nothing is ever halted.
class Work {
 public:
  struct Bounds {
    std::stop_token stop;
    // The most processor time. Other load on the machine does not use it up.
    double seconds = HUGE_VAL;
    // What WorkingMemory is counted against. It may be null.
    std::shared_ptr<GeometryBudget> budget;
  };
  enum class Halt : uint8_t { kNone, kStopped, kOutOfTime, kOutOfRoom };

  // `bounds` must outlive this. Work that builds on what halted work has
  // computed starts with that `halt`.
  explicit Work(const Bounds& bounds, Halt halt = Halt::kNone)
      : bounds_(bounds), halt_(halt) {
    current_ = this;
  }
  explicit Work(Bounds&&) = delete;
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;
  ~Work() { current_ = outer_; }

  static const Bounds& bounds();

  // Checks the stop token and the time, which takes about 10 ns. Once true, it
  // stays true.
  static bool Halted() { return current_ != nullptr && current_->Check(); }
  // Returns why the work has been halted, and checks nothing. So work that has
  // never seen Halted return true is complete, however late it is.
  static Halt halt() {
    return current_ != nullptr ? current_->halt_ : Halt::kNone;
  }
  // Halts the work because its result does not fit.
  static void RunOutOfRoom() {
    if (current_ != nullptr && !Halted()) current_->halt_ = Halt::kOutOfRoom;
  }

 private:
  bool Check();
  bool IsOutOfTime();

  static constinit inline thread_local Work* current_ = nullptr;

  const Bounds& bounds_;
  Work* const outer_ = current_;
  Halt halt_;
  // The thread's processor time when it was first read for this work.
  std::optional<double> start_;
};

// Counts a container that may grow large against the budget of the thread's
// Work, until it is destroyed.
class WorkingMemory {
 public:
  // Records that the container has `bytes`. Returns false if the work is
  // halted, as it is when they do not fit. Growth by less than 256 KiB is not
  // checked, and costs nothing.
  bool Holds(size_t bytes) { return bytes < checked_ + kStep || Check(bytes); }

  // Stops counting.
  void Release() { charge_.reset(); }

 private:
  static constexpr size_t kStep = 256 << 10;

  bool Check(size_t bytes);

  size_t checked_ = 0;
  std::optional<Charge> charge_;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_WORK_H_
