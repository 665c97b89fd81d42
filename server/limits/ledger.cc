#include "server/limits/ledger.h"

#include "absl/strings/str_format.h"
#include "server/limits/limits.h"

namespace lintel::server {
namespace {

absl::Status CheckQuota(const Caller& caller, const Limit& limit, double used) {
  if (caller.quota == nullptr) return absl::OkStatus();
  const auto bound = caller.quota->find(limit.name);
  if (bound == caller.quota->end() || used <= bound->second) {
    return absl::OkStatus();
  }
  return absl::ResourceExhaustedError(
      absl::StrFormat("this goes past the tenant's quota %s: %.15g %s",
                      limit.name, bound->second, limit.counts));
}

}  // namespace

absl::Status Share::Resize(double amount, const Caller& caller) {
  absl::MutexLock lock(ledger_.mutex_);
  absl::Status status;
  if (const double added = amount - amount_; added > 0) {
    status = CheckQuota(caller, limit_,
                        ledger_.used_[{limit_.name, tenant_}] + added);
    status.Update(CheckLimit(ledger_.limits_, limit_,
                             ledger_.used_[{limit_.name, ""}] + added));
  }
  if (status.ok()) Record(amount);
  return status;
}

void Share::Set(double amount) {
  if (amount == amount_) return;
  absl::MutexLock lock(ledger_.mutex_);
  Record(amount);
}

void Share::Record(double amount) {
  const double added = amount - std::exchange(amount_, amount);
  ledger_.used_[{limit_.name, tenant_}] += added;
  ledger_.used_[{limit_.name, ""}] += added;
}

}  // namespace lintel::server
