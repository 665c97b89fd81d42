#ifndef LINTEL_SERVER_STORE_DIRECTORY_H_
#define LINTEL_SERVER_STORE_DIRECTORY_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "server/store/store.h"

namespace lintel::server {

// One run of a server, from joining until it leaves or is expelled. Never 0,
// and never used again.
using ReplicaId = uint64_t;

// Who owns each session of a store that several servers share.
//
// A replica has one lease for all its sessions, so renewing costs the same
// however many it owns. They are free once it has left or been expelled.
// Thread-safe, with the errors of a Store.
class Directory {
 public:
  struct Owner {
    // 0: it has none.
    ReplicaId id = 0;
    std::string address;
  };
  struct Entry {
    Owner owner;
    uint64_t fence = 0;
    // Empty until the session's first write.
    std::string header;
  };
  struct Usage {
    std::string tenant;
    uint64_t sessions;
    uint64_t bytes;
  };

  virtual ~Directory() = default;

  virtual absl::StatusOr<ReplicaId> Join(const std::string& address,
                                         absl::Duration lease) = 0;
  // Extends the lease, expels the replicas whose own have run out, and returns
  // those that remain. ABORTED if `self` was expelled first.
  virtual absl::StatusOr<std::vector<ReplicaId>> Renew(
      ReplicaId self, absl::Duration lease) = 0;
  virtual absl::Status Leave(ReplicaId self) = 0;
  // With no id once it has gone.
  virtual absl::StatusOr<Owner> FindReplica(ReplicaId id) = 0;

  // NOT_FOUND if there is no such session.
  virtual absl::StatusOr<Entry> Find(const SessionKey& key) = 0;
  // The same, but unless another replica owns the session, it becomes that of
  // `self` under a new fence. With `reserve`, one that does not exist is
  // entered with no header.
  virtual absl::StatusOr<Entry> Take(const SessionKey& key, ReplicaId self,
                                     bool reserve) = 0;
  // Does nothing for a claim that is already void.
  virtual absl::Status Release(const Claim& claim) = 0;

  // The ids and headers of the tenant's next `count` sessions.
  virtual absl::StatusOr<std::vector<std::pair<std::string, std::string>>>
  ListAfter(const SessionKey& key, int count) = 0;
  // Some of those with no owner whose expiry has come, or that have no header.
  virtual absl::StatusOr<std::vector<SessionKey>> ListDue(absl::Time now) = 0;
  // Of the sessions that `self` does not own.
  virtual absl::StatusOr<std::vector<Usage>> SumOthers(ReplicaId self) = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_DIRECTORY_H_
