#ifndef LINTEL_SERVER_SESSION_REPLICA_TABLE_H_
#define LINTEL_SERVER_SESSION_REPLICA_TABLE_H_

#include <map>
#include <set>
#include <string>

#include "server/session/session_table.h"
#include "server/store/lease.h"

namespace lintel::server {

// The sessions that one replica owns. It takes one from the directory when a
// call needs it, and gives it back when it is idle. Thread-safe.
class ReplicaTable final : public SessionTable {
 public:
  // Receives a session's owner. The id 0 means this replica.
  using Located = absl::AnyInvocable<void(absl::StatusOr<Directory::Owner>) &&>;

  // `runtime` must have a lease.
  explicit ReplicaTable(const Runtime& runtime);

  // Finds the session's owner, and takes the session if it has none. Calls
  // `reply` on this thread or on the task pool.
  void Locate(const SessionKey& key, Located reply);
  // Drops every session. Call it when this replica has been expelled.
  void SurrenderAll();

  // Counts the stored sessions against the limits. A replica owns none at
  // first.
  absl::Status Restore() override;
  // Returns UNAVAILABLE unless the session was located here, and is here still.
  absl::StatusOr<std::shared_ptr<Session>> Find(
      const SessionKey& key) const override;
  // Deletes expired sessions, including those with no owner, and releases idle
  // ones. Also counts other replicas' sessions against the limits. One caller
  // at a time.
  size_t Sweep(absl::Time idle_since) override;

 private:
  // A tenant's part of the limits, for sessions that are not here.
  struct Elsewhere {
    Elsewhere(Ledger& ledger, const std::string& tenant);

    Share sessions;
    Share bytes;
  };

  absl::StatusOr<v1::Session> Make(Creation& creation, store::Header header,
                                   SessionState& state) override;
  absl::Status VisitAfter(const SessionKey& key, Visit visit) const override;

  void LocateInDirectory(const SessionKey& key, Located reply);
  absl::StatusOr<Directory::Entry> Acquire(SessionState& state, bool reserve);
  absl::StatusOr<Directory::Owner> Adopt(SessionState& state);
  void Release(SessionState& state);
  bool TakeBlame(const SessionKey& key) ABSL_LOCKS_EXCLUDED(blaming_);
  void CountElsewhere();

  Lease& lease_;
  absl::Mutex blaming_;
  // The sessions blamed for the last process's crash. The crash is counted
  // against them when this replica next takes them.
  std::set<SessionKey> culprits_ ABSL_GUARDED_BY(blaming_);
  std::map<std::string, Elsewhere> elsewhere_;
  absl::Time next_count_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_REPLICA_TABLE_H_
