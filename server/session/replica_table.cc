#include "server/session/replica_table.h"

#include <utility>

#include "absl/time/clock.h"
#include "server/limits/limits.h"
#include "server/session/header.h"
#include "wire/session_id.h"
#include "wire/status_macros.h"

namespace lintel::server {

ReplicaTable::Elsewhere::Elsewhere(Ledger& ledger, const std::string& tenant)
    : sessions(ledger, kMaxSessions, tenant),
      bytes(ledger, kMaxTotalBytes, tenant) {}

ReplicaTable::ReplicaTable(const Runtime& runtime)
    : SessionTable(runtime),
      lease_(*runtime.lease),
      culprits_(runtime.builds.culprits().begin(),
                runtime.builds.culprits().end()) {}

absl::Status ReplicaTable::Restore() {
  CountElsewhere();
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<Session>> ReplicaTable::Find(
    const SessionKey& key) const {
  absl::Status status = CheckSessionId(key.id);
  status.Update(lease_.held());
  RETURN_IF_ERROR(status);
  absl::StatusOr<std::shared_ptr<Session>> session = SessionTable::Find(key);
  if (session.ok() && (*session)->state().Exists()) return session;
  return SessionMoving(key.id);
}

void ReplicaTable::Locate(const SessionKey& key, Located reply) {
  if (Find(key).ok()) return std::move(reply)(Directory::Owner());
  if (absl::Status held = lease_.held(); !held.ok()) {
    return std::move(reply)(std::move(held));
  }
  runtime_.tasks.Enqueue(key.tenant, Lane::kTurn,
                         [this, key, reply = std::move(reply)]() mutable {
                           LocateInDirectory(key, std::move(reply));
                         });
}

void ReplicaTable::LocateInDirectory(const SessionKey& key, Located reply) {
  const absl::StatusOr<Directory::Entry> entry = lease_.directory().Find(key);
  if (!entry.ok()) {
    return std::move(reply)(absl::IsNotFound(entry.status())
                                ? NoSuchSession(key.id)
                                : entry.status());
  }
  if (entry->owner.id != 0 && entry->owner.id != lease_.self()) {
    return std::move(reply)(entry->owner);
  }
  Enter(key, Lane::kTurn,
        [this, reply = std::move(reply)](SessionState& state,
                                         bool is_new) mutable {
          if (!is_new) return Locate(state.key(), std::move(reply));
          absl::StatusOr<Directory::Owner> owner = Adopt(state);
          if (!state.Exists()) Release(state);
          std::move(reply)(std::move(owner));
        });
}

// The entry has no header if the session is this replica's to make.
absl::StatusOr<Directory::Entry> ReplicaTable::Acquire(SessionState& state,
                                                       bool reserve) {
  const ReplicaId self = lease_.self();
  RETURN_IF_ERROR(lease_.held());
  if (self == 0) return SessionMoving(state.key().id);
  absl::StatusOr<Directory::Entry> entry =
      lease_.directory().Take(state.key(), self, reserve);
  if (!entry.ok() || entry->owner.id != self) return entry;
  entry->owner = {};
  state.Hold(entry->fence);
  absl::StatusOr<store::Header> header =
      Archive::Unseal(state.key(), entry->header);
  // An ephemeral session's scene ended with its last owner.
  if (header.ok() && header->ephemeral()) entry->header.clear();
  if (!entry->header.empty()) {
    state.Restore(std::move(header), TakeBlame(state.key()));
  }
  return entry;
}

absl::StatusOr<Directory::Owner> ReplicaTable::Adopt(SessionState& state) {
  const absl::StatusOr<Directory::Entry> entry =
      Acquire(state, /*reserve=*/false);
  if (entry.ok() && (entry->owner.id != 0 || state.Exists())) {
    return entry->owner;
  }
  const absl::Status status =
      entry.ok() ? runtime_.archive->Erase(state.claim()) : entry.status();
  if (absl::IsAborted(status)) return SessionMoving(state.key().id);
  return status.ok() || absl::IsNotFound(status) ? NoSuchSession(state.key().id)
                                                 : status;
}

absl::StatusOr<v1::Session> ReplicaTable::Make(Creation& creation,
                                               store::Header header,
                                               SessionState& state) {
  ASSIGN_OR_RETURN(const Directory::Entry entry,
                   Acquire(state, /*reserve=*/true));
  if (state.Exists()) return Repeated(creation, state);
  if (entry.owner.id == 0) {
    absl::StatusOr<v1::Session> made =
        SessionTable::Make(creation, std::move(header), state);
    if (!made.ok()) Release(state);
    return made;
  }
  // Another replica is making it, and may yet fail.
  if (entry.header.empty()) return SessionMoving(creation.id);
  const auto stored = Archive::Unseal(state.key(), entry.header);
  if (!stored.ok() || !WasCreatedBy(*stored, creation.request_id)) {
    return SessionTaken(creation.id);
  }
  return Describe(creation.id, stored);
}

// If the directory cannot be told, the session stays as one that is lost, and
// the next sweep tries again.
void ReplicaTable::Release(SessionState& state) {
  state.Surrender();
  if (state.claim().fence == 0 ||
      lease_.directory().Release(state.claim()).ok()) {
    Forget(state);
  }
}

void ReplicaTable::SurrenderAll() {
  for (const std::shared_ptr<Session>& session : ForgetAll()) {
    session->Post(&SessionState::Surrender);
  }
}

bool ReplicaTable::TakeBlame(const SessionKey& key) {
  absl::MutexLock lock(blaming_);
  return culprits_.erase(key) > 0;
}

absl::Status ReplicaTable::VisitAfter(const SessionKey& key,
                                      Visit visit) const {
  constexpr int kAtOnce = 256;
  for (SessionKey last = key;;) {
    ASSIGN_OR_RETURN(const auto headers,
                     lease_.directory().ListAfter(last, kAtOnce));
    for (const auto& [id, sealed] : headers) {
      last.id = id;
      const auto here = Find(last);
      if (!visit(here.ok() ? (*here)->state().Describe()
                           : Describe(id, Archive::Unseal(last, sealed)))) {
        return absl::OkStatus();
      }
    }
    if (headers.size() < kAtOnce) return absl::OkStatus();
  }
}

size_t ReplicaTable::Sweep(absl::Time idle_since) {
  if (!lease_.held().ok()) return 0;
  const absl::Time now = absl::Now();
  const auto is_spare = [=](const SessionState& state) {
    return state.IsLost() || state.IsUnused(idle_since);
  };
  const size_t swept = PostChores(
      [&](const SessionState& state) {
        return state.HasExpired(now) || is_spare(state);
      },
      [=, this](SessionState& state) {
        if (state.HasExpired(now)) {
          Erase(state, "session-expired").IgnoreError();
        }
        if (is_spare(state)) Release(state);
      });
  for (const SessionKey& key :
       lease_.directory().ListDue(now).value_or(std::vector<SessionKey>())) {
    Locate(key, [](const absl::StatusOr<Directory::Owner>&) {});
  }
  if (now >= next_count_) CountElsewhere();
  return swept;
}

// Counting reads every session's row, so it is spaced to take a hundredth of
// the time, but at most a minute apart.
void ReplicaTable::CountElsewhere() {
  const absl::Time start = absl::Now();
  const auto usage = lease_.directory().SumOthers(lease_.self());
  if (!usage.ok()) return;
  next_count_ = start + std::min(100 * (absl::Now() - start), absl::Minutes(1));
  std::map<std::string, Elsewhere> counted;
  for (const auto& [tenant, sessions, bytes] : *usage) {
    counted.insert(elsewhere_.extract(tenant));
    Elsewhere& shares =
        counted.try_emplace(tenant, runtime_.ledger, tenant).first->second;
    shares.sessions.Set(sessions);
    shares.bytes.Set(bytes);
  }
  elsewhere_ = std::move(counted);
}

}  // namespace lintel::server
