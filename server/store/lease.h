#ifndef LINTEL_SERVER_STORE_LEASE_H_
#define LINTEL_SERVER_STORE_LEASE_H_

#include <atomic>
#include <chrono>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "server/store/directory.h"

namespace lintel::server {

// This replica's lease. Fences stop a former owner's writes; the lease stops
// its reads, since it runs out here before the directory can expel the replica.
//
// Thread-safe, with one caller at a time of the methods that change it.
class Lease {
 public:
  // `directory` must outlive this.
  Lease(Directory& directory, absl::Duration length)
      : directory_(directory), length_(length) {}

  Directory& directory() const { return directory_; }
  absl::Duration length() const { return length_; }
  // Returns the replica's id, or 0 before Join and once it has left or been
  // found expelled.
  ReplicaId self() const { return self_; }
  // Returns UNAVAILABLE unless the replica is sure to own all that it has
  // taken.
  absl::Status held() const;

  // These call the Directory methods of the same names, and update `self` and
  // `held`.
  absl::Status Join(const std::string& address);
  absl::StatusOr<std::vector<ReplicaId>> Renew();
  absl::Status Leave();

 private:
  using Clock = std::chrono::steady_clock;

  void HoldFrom(Clock::time_point asked);

  Directory& directory_;
  const absl::Duration length_;
  std::atomic<ReplicaId> self_ = 0;
  std::atomic<Clock::time_point> end_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_LEASE_H_
