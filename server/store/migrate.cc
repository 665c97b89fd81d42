#include "server/store/migrate.h"

#include "wire/status_macros.h"

namespace lintel::server {
namespace {

// The copy may have been edited since.
bool IsCopyOf(const store::Header& original, const store::Header& copy) {
  return copy.create_time().seconds() == original.create_time().seconds() &&
         copy.request_id() == original.request_id() &&
         copy.revision() >= original.revision();
}

absl::Status Write(Archive& from, store::Header header, Archive& to,
                   const Claim& claim) {
  ASSIGN_OR_RETURN(const auto records, from.Read({claim.key}, header));
  // Effects and receipts are replayed in order, so joined they are a snapshot.
  store::Record snapshot;
  for (const store::Record& record : records) snapshot.MergeFrom(record);
  return to.PutSnapshot(claim, header, snapshot);
}

}  // namespace

absl::StatusOr<bool> CopySession(Archive& from, const SessionKey& key,
                                 store::Header header, Archive& to,
                                 ReplicaId self) {
  ASSIGN_OR_RETURN(const auto entry,
                   to.directory()->Take(key, self, /*reserve=*/true));
  const bool mine = entry.owner.id == self;
  const bool is_new = mine && entry.header.empty();
  const Claim claim = {key, entry.fence};
  absl::Status status;
  if (is_new) {
    status = Write(from, std::move(header), to, claim);
  } else if (const auto copy = Archive::Unseal(key, entry.header);
             !copy.ok() || !IsCopyOf(header, *copy)) {
    status = absl::AlreadyExistsError(
        "the database has another session with its id, or an older copy");
  }
  if (mine) status.Update(to.directory()->Release(claim));
  RETURN_IF_ERROR(status);
  return is_new;
}

}  // namespace lintel::server
