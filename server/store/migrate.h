#ifndef LINTEL_SERVER_STORE_MIGRATE_H_
#define LINTEL_SERVER_STORE_MIGRATE_H_

#include "absl/status/statusor.h"
#include "server/store/archive.h"

namespace lintel::server {

// Copies one session, in one commit, to an archive with a directory. Returns
// false if it was there already; ALREADY_EXISTS if another has its id.
absl::StatusOr<bool> CopySession(Archive& from, const SessionKey& key,
                                 store::Header header, Archive& to,
                                 ReplicaId self);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_MIGRATE_H_
