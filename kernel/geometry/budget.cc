#include "kernel/geometry/budget.h"

#include <algorithm>

namespace lintel {
namespace {

// Loans have this many bytes to spare, so that few meshes need a lock.
constexpr double kSpare = 64 << 10;

}  // namespace

double GeometryBudget::Room() { return std::max(Settle() - used_, 0.0); }

bool GeometryBudget::Add(int64_t bytes) {
  const double used = used_ += bytes;
  if (used <= granted_ && granted_ <= used + 2 * kSpare) return true;
  if (used <= Settle() || bytes < 0) return true;
  used_ -= bytes;
  ++refusals_;
  Settle();
  return false;
}

double GeometryBudget::Settle() {
  const absl::MutexLock lock(mutex_);
  const double wanted = std::min(used_ + kSpare, limit_);
  const double most = lender_ ? std::min(lender_(wanted), limit_) : limit_;
  granted_ = std::min(wanted, most);
  return most;
}

}  // namespace lintel
