#ifndef LINTEL_KERNEL_GEOMETRY_BUDGET_H_
#define LINTEL_KERNEL_GEOMETRY_BUDGET_H_

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "absl/synchronization/mutex.h"

namespace lintel {

// Bounds the bytes of one scene's built geometry. Each holder of geometry
// counts its bytes with a Charge. Thread-safe.
class GeometryBudget {
 public:
  // Borrows from a larger budget, such as a server's, which several scenes
  // share. A call replaces the last loan with one of `bytes`, or of as much as
  // there is, and returns the most that could have been borrowed.
  using Lender = std::function<double(double bytes)>;

  explicit GeometryBudget(double limit, Lender lender = nullptr)
      : limit_(limit), lender_(std::move(lender)) {}

  double limit() const { return limit_; }
  // Returns how many more bytes would fit now.
  double Room() ABSL_LOCKS_EXCLUDED(mutex_);
  // Returns how many charges have not fitted.
  uint64_t refusals() const { return refusals_; }
  // True if the lender has less to give than `limit()`.
  bool IsLenderShort() ABSL_LOCKS_EXCLUDED(mutex_) { return Settle() < limit_; }

 private:
  friend class Charge;

  // Returns false, and changes nothing, if `bytes` is positive and does not
  // fit.
  bool Add(int64_t bytes) ABSL_LOCKS_EXCLUDED(mutex_);
  // Fits the loan to what is in use, and returns the most that may be used.
  double Settle() ABSL_LOCKS_EXCLUDED(mutex_);

  const double limit_;
  const Lender lender_;
  std::atomic<int64_t> used_ = 0;
  std::atomic<uint64_t> refusals_ = 0;
  // Up to this many bytes can be used without asking the lender.
  std::atomic<double> granted_ = 0;
  absl::Mutex mutex_;
};

// The bytes that one holder counts against a budget, until it is destroyed. It
// starts at 0, and so does a copy. With a null budget, everything fits.
class Charge {
 public:
  explicit Charge(std::shared_ptr<GeometryBudget> budget = nullptr)
      : budget_(std::move(budget)) {}
  Charge(const Charge& other) : budget_(other.budget_) {}
  Charge& operator=(const Charge&) = delete;
  ~Charge() { Resize(0); }

  int64_t bytes() const { return bytes_; }

  // Returns false, and changes nothing, if the budget has no room.
  bool Resize(int64_t bytes) {
    const bool fits =
        budget_ == nullptr || bytes == bytes_ || budget_->Add(bytes - bytes_);
    if (fits) bytes_ = bytes;
    return fits;
  }

 private:
  const std::shared_ptr<GeometryBudget> budget_;
  int64_t bytes_ = 0;
};

}  // namespace lintel

#endif  // LINTEL_KERNEL_GEOMETRY_BUDGET_H_
