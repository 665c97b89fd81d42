#ifndef LINTEL_SERVER_LIMITS_LEDGER_H_
#define LINTEL_SERVER_LIMITS_LEDGER_H_

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "kernel/scene/limit.h"

namespace lintel::server {

// The only tenant of a server that has no tokens.
inline constexpr char kDefaultTenant[] = "default";

// Says how much of each shared limit each tenant may use.
struct Quotas {
  // The quotas that the operator has set, by tenant and the limit's name.
  std::map<std::pair<std::string, std::string>, double> given;
  // If true, a tenant with no quota for a limit may use half of what the other
  // tenants leave. So however much some take, there is room for the next.
  bool has_several_tenants = false;
};

// How much of each shared limit is in use, and by whom. Thread-safe.
class Ledger {
 public:
  // `limits` must outlive the ledger, and the ledger its shares.
  explicit Ledger(const Limits& limits) : limits_(limits) {}

  // Replaces the quotas. What is already in use stays so.
  void SetQuotas(Quotas quotas) ABSL_LOCKS_EXCLUDED(mutex_);

  // Returns how much of `limit` all tenants use together.
  double UsedOf(const Limit& limit) ABSL_LOCKS_EXCLUDED(mutex_);

  // True if TakeUpTo has given less than was wanted since the last call.
  bool TakeShortfall() ABSL_LOCKS_EXCLUDED(mutex_) {
    const absl::MutexLock lock(mutex_);
    return std::exchange(fell_short_, false);
  }

 private:
  friend class Share;

  const Limits& limits_;
  absl::Mutex mutex_;
  Quotas quotas_ ABSL_GUARDED_BY(mutex_);
  bool fell_short_ ABSL_GUARDED_BY(mutex_) = false;
  // The amounts in use, by the limit's name and the tenant, which is empty for
  // the total.
  std::map<std::pair<std::string_view, std::string>, double> used_
      ABSL_GUARDED_BY(mutex_);
};

// The amount of a shared limit that one holder, such as a stream, uses. It
// starts at 0 and is given back on destruction. One thread at a time may use a
// share.
class Share {
 public:
  Share(Ledger& ledger, const Limit& limit, std::string tenant)
      : ledger_(ledger), limit_(limit), tenant_(std::move(tenant)) {}
  Share(const Share&) = delete;
  Share& operator=(const Share&) = delete;
  ~Share() { Set(0); }

  double amount() const { return amount_; }

  // Sets the amount. Growth past the limit or the tenant's quota fails with
  // RESOURCE_EXHAUSTED, names which it was, and changes nothing.
  absl::Status Resize(double amount);
  // Sets the amount to `wanted`, or to as much as there is room for. Returns
  // the most that there is room for.
  double TakeUpTo(double wanted);
  // Sets the amount without checking it against the limit.
  void Set(double amount);

 private:
  // Return the tenant's quota, and how far this share can grow within it and
  // the limit.
  double Quota() ABSL_EXCLUSIVE_LOCKS_REQUIRED(ledger_.mutex_);
  double Room() ABSL_EXCLUSIVE_LOCKS_REQUIRED(ledger_.mutex_);
  double& UsedBy(const std::string& tenant)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(ledger_.mutex_) {
    return ledger_.used_[{limit_.name, tenant}];
  }
  void Record(double amount) ABSL_EXCLUSIVE_LOCKS_REQUIRED(ledger_.mutex_);

  Ledger& ledger_;
  const Limit limit_;
  const std::string tenant_;
  double amount_ = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_LIMITS_LEDGER_H_
