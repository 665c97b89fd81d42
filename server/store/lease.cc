#include "server/store/lease.h"

#include "wire/status_macros.h"

namespace lintel::server {

absl::Status Lease::held() const {
  if (self_ != 0 && Clock::now() < end_.load()) return absl::OkStatus();
  return absl::UnavailableError(
      "this replica has lost touch with its database");
}

absl::Status Lease::Join(const std::string& address) {
  const Clock::time_point asked = Clock::now();
  ASSIGN_OR_RETURN(const ReplicaId id, directory_.Join(address, length_));
  HoldFrom(asked);
  self_ = id;
  return absl::OkStatus();
}

absl::StatusOr<std::vector<ReplicaId>> Lease::Renew() {
  const Clock::time_point asked = Clock::now();
  absl::StatusOr<std::vector<ReplicaId>> live =
      directory_.Renew(self_, length_);
  if (live.ok()) HoldFrom(asked);
  if (absl::IsAborted(live.status())) self_ = 0;
  return live;
}

absl::Status Lease::Leave() { return directory_.Leave(self_.exchange(0)); }

// The margin is for clocks that run at different rates.
void Lease::HoldFrom(Clock::time_point asked) {
  end_ = asked + absl::ToChronoNanoseconds(0.9 * length_);
}

}  // namespace lintel::server
