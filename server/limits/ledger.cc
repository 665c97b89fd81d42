#include "server/limits/ledger.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/limits/limits.h"
#include "wire/status_macros.h"

namespace lintel::server {

void Ledger::SetQuotas(Quotas quotas) {
  absl::MutexLock lock(mutex_);
  quotas_ = std::move(quotas);
}

double Ledger::UsedOf(const Limit& limit) {
  absl::MutexLock lock(mutex_);
  return used_[{limit.name, ""}];
}

absl::Status Share::Resize(double amount) {
  absl::MutexLock lock(ledger_.mutex_);
  const double added = amount - amount_;
  if (added <= 0 || added <= Room()) {
    Record(amount);
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(CheckLimit(ledger_.limits_, limit_, UsedBy("") + added));
  return absl::ResourceExhaustedError(
      absl::StrFormat("this goes past the tenant's quota %s: %.15g %s",
                      limit_.name, Quota(), limit_.counts));
}

double Share::TakeUpTo(double wanted) {
  absl::MutexLock lock(ledger_.mutex_);
  const double most = amount_ + std::max(Room(), 0.0);
  ledger_.fell_short_ |= wanted > most;
  Record(std::min(wanted, most));
  return most;
}

void Share::Set(double amount) {
  if (amount == amount_) return;
  absl::MutexLock lock(ledger_.mutex_);
  Record(amount);
}

double Share::Quota() {
  const auto& [given, has_several_tenants] = ledger_.quotas_;
  const auto quota = given.find({tenant_, std::string(limit_.name)});
  if (quota != given.end()) return quota->second;
  if (!has_several_tenants) return HUGE_VAL;
  return std::ceil((ledger_.limits_[limit_] - UsedBy("") + UsedBy(tenant_)) /
                   2);
}

double Share::Room() {
  return std::min(Quota() - UsedBy(tenant_),
                  ledger_.limits_[limit_] - UsedBy(""));
}

void Share::Record(double amount) {
  const double added = amount - std::exchange(amount_, amount);
  UsedBy(tenant_) += added;
  UsedBy("") += added;
}

}  // namespace lintel::server
