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

// Identifies one run of a server, from joining until it leaves or is expelled.
// Never 0, and never used again.
using ReplicaId = uint64_t;

// Who owns each session of a store that several servers share.
//
// A replica has one lease for all its sessions, so renewing costs the same
// however many it owns. They are free once it has left or been expelled.
// Thread-safe, with the errors of a Store.
class Directory {
 public:
  struct Owner {
    // 0 if the session has no owner.
    ReplicaId id = 0;
    std::string address;
  };
  struct Entry {
    Owner owner;
    // A number that changes each time the session is taken or released, so that
    // a former owner's writes are refused.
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

  // Registers a replica with a lease of that length, and returns its new id.
  virtual absl::StatusOr<ReplicaId> Join(const std::string& address,
                                         absl::Duration lease) = 0;
  // Extends the lease, expels the replicas whose own have run out, and returns
  // those that remain. ABORTED if `self` was expelled first.
  virtual absl::StatusOr<std::vector<ReplicaId>> Renew(
      ReplicaId self, absl::Duration lease) = 0;
  virtual absl::Status Leave(ReplicaId self) = 0;
  // Returns a replica's id and address. The id is 0 if the replica has gone.
  virtual absl::StatusOr<Owner> FindReplica(ReplicaId id) = 0;

  // Returns the session's entry, or NOT_FOUND if there is no such session.
  virtual absl::StatusOr<Entry> Find(const SessionKey& key) = 0;
  // Like Find, but gives the session to `self` under a new fence, unless
  // another replica owns it. With `reserve`, a session that does not exist is
  // entered with no header.
  virtual absl::StatusOr<Entry> Take(const SessionKey& key, ReplicaId self,
                                     bool reserve) = 0;
  // Leaves the session with no owner. Does nothing if the fence is out of date.
  virtual absl::Status Release(const Claim& claim) = 0;

  // Returns the ids and headers of up to `count` of the tenant's sessions after
  // `key.id`, in order.
  virtual absl::StatusOr<std::vector<std::pair<std::string, std::string>>>
  ListAfter(const SessionKey& key, int count) = 0;
  // Returns some of the ownerless sessions that have expired or have no header.
  virtual absl::StatusOr<std::vector<SessionKey>> ListDue(absl::Time now) = 0;
  // Returns each tenant's usage by the sessions that `self` does not own.
  virtual absl::StatusOr<std::vector<Usage>> SumOthers(ReplicaId self) = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_DIRECTORY_H_
