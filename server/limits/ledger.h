#ifndef LINTEL_SERVER_LIMITS_LEDGER_H_
#define LINTEL_SERVER_LIMITS_LEDGER_H_

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "kernel/scene/limit.h"

namespace lintel::server {

// A tenant's bounds on shared limits, by their names.
using Quota = std::map<std::string, double, std::less<>>;

// On whose behalf a call is made.
struct Caller {
  // A server without tokens has only the tenant "default".
  std::string tenant = "default";
  // Null if the tenant has no quota.
  std::shared_ptr<const Quota> quota;
};

// How much of each shared limit is in use, and by whom. Thread-safe.
class Ledger {
 public:
  // `limits` must outlive the ledger, and the ledger its shares.
  explicit Ledger(const Limits& limits) : limits_(limits) {}

 private:
  friend class Share;

  const Limits& limits_;
  absl::Mutex mutex_;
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

  // Sets the amount. Growth past the limit or the caller's quota fails with
  // RESOURCE_EXHAUSTED, names which it was, and changes nothing.
  absl::Status Resize(double amount, const Caller& caller);
  // Sets the amount without checking it against the limit.
  void Set(double amount);

 private:
  void Record(double amount) ABSL_EXCLUSIVE_LOCKS_REQUIRED(ledger_.mutex_);

  Ledger& ledger_;
  const Limit limit_;
  const std::string tenant_;
  double amount_ = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_LIMITS_LEDGER_H_
