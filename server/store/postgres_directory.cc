#include "server/store/postgres_directory.h"

#include <algorithm>

#include "wire/status_macros.h"

namespace lintel::server {
namespace {

using Value = Postgres::Value;

// After a restart of the database, every replica has a whole lease in which to
// come back.
constexpr char kRenew[] = R"(
  WITH lease AS (SELECT $2::int8 * interval '1 ms' AS length),
  renewed AS (
    UPDATE lintel_replicas SET expiry = now() + length FROM lease
    WHERE id = $1::int8 RETURNING id),
  expelled AS (
    DELETE FROM lintel_replicas WHERE id IN (
      SELECT id FROM lintel_replicas, lease
      WHERE id <> $1 AND expiry < now()
        AND pg_postmaster_start_time() + length < now()
      FOR UPDATE OF lintel_replicas SKIP LOCKED)
    RETURNING id)
  SELECT id FROM renewed UNION ALL
  SELECT id FROM lintel_replicas
  WHERE id <> $1 AND id NOT IN (SELECT id FROM expelled))";

constexpr char kFind[] = R"(
  SELECT r.id, address, fence, header
  FROM lintel_sessions s LEFT JOIN lintel_replicas r ON r.id = owner
  WHERE tenant = $1::text AND s.id = $2::text)";

constexpr char kReserve[] = R"(
  INSERT INTO lintel_sessions (tenant, id, owner, fence)
  VALUES ($1::text, $2::text, $3::int8, nextval('lintel_numbers'))
  ON CONFLICT DO NOTHING RETURNING fence, header)";

constexpr char kTake[] = R"(
  UPDATE lintel_sessions SET owner = $3::int8, fence = nextval('lintel_numbers')
  WHERE tenant = $1::text AND id = $2::text AND fence = $4::int8
  RETURNING fence, header)";

constexpr char kRelease[] = R"(
  UPDATE lintel_sessions SET owner = 0, fence = nextval('lintel_numbers')
  WHERE tenant = $1::text AND id = $2::text AND fence = $3::int8)";

Value Milliseconds(absl::Duration time) {
  return Value::Number(absl::ToInt64Milliseconds(time));
}

template <typename Read>
auto ListOf(const absl::StatusOr<Postgres::Rows>& rows, Read read)
    -> absl::StatusOr<std::vector<decltype(read(*rows, 0))>> {
  if (!rows.ok()) return rows.status();
  std::vector<decltype(read(*rows, 0))> list;
  list.reserve(rows->size());
  for (int i = 0; i < rows->size(); ++i) list.push_back(read(*rows, i));
  return list;
}

class PostgresDirectory final : public Directory {
 public:
  PostgresDirectory(const std::string& url, Postgres& sessions)
      : leases_(url, 1, absl::Seconds(5)), sessions_(sessions) {}

  absl::StatusOr<ReplicaId> Join(const std::string& address,
                                 absl::Duration lease) override {
    ASSIGN_OR_RETURN(
        const auto rows,
        leases_.Run(
            "INSERT INTO lintel_replicas VALUES (nextval('lintel_numbers'), "
            "$1::text, now() + $2::int8 * interval '1 ms') RETURNING id",
            {address, Milliseconds(lease)}));
    return rows.Number(0, 0);
  }

  absl::StatusOr<std::vector<ReplicaId>> Renew(ReplicaId self,
                                               absl::Duration lease) override {
    auto live =
        ListOf(leases_.Run(kRenew, {Value::Number(self), Milliseconds(lease)}),
               [](const Postgres::Rows& rows, int i) -> ReplicaId {
                 return rows.Number(i, 0);
               });
    if (!live.ok() || std::ranges::count(*live, self) > 0) return live;
    return absl::AbortedError("the replica was expelled");
  }

  absl::Status Leave(ReplicaId self) override {
    return leases_
        .Run("DELETE FROM lintel_replicas WHERE id = $1::int8",
             {Value::Number(self)})
        .status();
  }

  absl::StatusOr<Owner> FindReplica(ReplicaId id) override {
    ASSIGN_OR_RETURN(
        const auto rows,
        sessions_.Run("SELECT address FROM lintel_replicas WHERE id = $1::int8",
                      {Value::Number(id)}));
    return rows.size() == 0 ? Owner() : Owner{id, rows.Bytes(0, 0)};
  }

  absl::StatusOr<Entry> Find(const SessionKey& key) override {
    ASSIGN_OR_RETURN(const auto rows,
                     sessions_.Run(kFind, {key.tenant, key.id}));
    if (rows.size() == 0) return absl::NotFoundError("no such session");
    return Entry{{static_cast<ReplicaId>(rows.Number(0, 0)), rows.Bytes(0, 1)},
                 static_cast<uint64_t>(rows.Number(0, 2)),
                 rows.Bytes(0, 3)};
  }

  // A compare and swap on the fence. An owner that was seen to be gone never
  // returns, so it only has to try again if another replica got there first.
  absl::StatusOr<Entry> Take(const SessionKey& key, ReplicaId self,
                             bool reserve) override {
    for (;;) {
      absl::StatusOr<Entry> seen = Find(key);
      const bool is_free = seen.ok()
                               ? seen->owner.id == 0 || seen->owner.id == self
                               : reserve && absl::IsNotFound(seen.status());
      if (!is_free) return seen;
      const Value owner = Value::Number(self);
      ASSIGN_OR_RETURN(
          const auto rows,
          seen.ok() ? sessions_.Run(kTake, {key.tenant, key.id, owner,
                                            Value::Number(seen->fence)})
                    : sessions_.Run(kReserve, {key.tenant, key.id, owner}));
      if (rows.size() == 0) continue;
      return Entry{
          {self}, static_cast<uint64_t>(rows.Number(0, 0)), rows.Bytes(0, 1)};
    }
  }

  absl::Status Release(const Claim& claim) override {
    return sessions_
        .Run(kRelease,
             {claim.key.tenant, claim.key.id, Value::Number(claim.fence)})
        .status();
  }

  absl::StatusOr<std::vector<std::pair<std::string, std::string>>> ListAfter(
      const SessionKey& key, int count) override {
    return ListOf(
        sessions_.Run(
            "SELECT id, header FROM lintel_sessions WHERE tenant = $1::text "
            "AND id > $2::text AND header <> '' ORDER BY id LIMIT $3::int8",
            {key.tenant, key.id, Value::Number(count)}),
        [](const Postgres::Rows& rows, int i) {
          return std::pair(rows.Bytes(i, 0), rows.Bytes(i, 1));
        });
  }

  absl::StatusOr<std::vector<SessionKey>> ListDue(absl::Time now) override {
    return ListOf(
        sessions_.Run(
            "SELECT tenant, id FROM lintel_sessions WHERE expiry <= $1::int8 "
            "AND owner NOT IN (SELECT id FROM lintel_replicas) LIMIT 256",
            {Value::Number(absl::ToUnixSeconds(now))}),
        [](const Postgres::Rows& rows, int i) {
          return SessionKey{rows.Bytes(i, 0), rows.Bytes(i, 1)};
        });
  }

  absl::StatusOr<std::vector<Usage>> SumOthers(ReplicaId self) override {
    return ListOf(
        sessions_.Run("SELECT tenant, count(*), sum(bytes)::int8 FROM "
                      "lintel_sessions WHERE (owner <> $1::int8 OR owner = 0) "
                      "AND header <> "
                      "'' GROUP BY tenant",
                      {Value::Number(self)}),
        [](const Postgres::Rows& rows, int i) {
          return Usage{rows.Bytes(i, 0),
                       static_cast<uint64_t>(rows.Number(i, 1)),
                       static_cast<uint64_t>(rows.Number(i, 2))};
        });
  }

 private:
  // Leases have a connection of their own, so a renewal never waits behind
  // other work.
  Postgres leases_;
  Postgres& sessions_;
};

}  // namespace

std::unique_ptr<Directory> MakePostgresDirectory(const std::string& url,
                                                 Postgres& sessions) {
  return std::make_unique<PostgresDirectory>(url, sessions);
}

}  // namespace lintel::server
