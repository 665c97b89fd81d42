#include "server/store/postgres_store.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "server/store/postgres.h"
#include "server/store/postgres_directory.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

using Value = Postgres::Value;

// Replica ids and fences come from one sequence, so none is ever used twice.
//
// The lock is for replicas that start together on an empty database, and ends
// with the transaction. The test after it reads the catalogue as a table, since
// to_regclass may answer from a cache that was filled before the wait.
constexpr char kMakeTables[] = R"(
  DO 'BEGIN
    IF to_regclass(''lintel_format'') IS NOT NULL THEN RETURN; END IF;
    PERFORM pg_advisory_xact_lock(hashtext(''lintel''));
    PERFORM FROM pg_tables
    WHERE schemaname = current_schema() AND tablename = ''lintel_format'';
    IF FOUND THEN RETURN; END IF;
    CREATE TABLE lintel_format AS SELECT $0::int8 AS version;
    CREATE SEQUENCE lintel_numbers;
    CREATE TABLE lintel_replicas (
      id int8 PRIMARY KEY, address text NOT NULL, expiry timestamptz NOT NULL);
    CREATE TABLE lintel_sessions (
      tenant text COLLATE "C", id text COLLATE "C",
      owner int8 NOT NULL, fence int8 NOT NULL,
      header bytea NOT NULL DEFAULT '''', bytes int8 NOT NULL DEFAULT 0,
      expiry int8 NOT NULL DEFAULT 0,
      PRIMARY KEY (tenant, id)) WITH (fillfactor = 70);
    CREATE INDEX ON lintel_sessions (expiry);
    CREATE TABLE lintel_records (
      tenant text COLLATE "C", id text COLLATE "C", number int8,
      record bytea NOT NULL, PRIMARY KEY (tenant, id, number),
      FOREIGN KEY (tenant, id) REFERENCES lintel_sessions ON DELETE CASCADE);
  END')";

// Locking a session's row tests its fence, and keeps it from changing hands
// until the commit. Unless every fence holds, `allowed` is empty.
constexpr char kCommit[] = R"(
  WITH writes AS (
    SELECT * FROM unnest($1::text[], $2::text[], $3::int8[], $4::bytea[],
                         $5::int8[], $6::int8[], $7::int8[], $8::int8[],
                         $9::bytea[])
    AS w(tenant, id, fence, header, bytes, expiry, clear, number, record)),
  held AS (
    SELECT FROM lintel_sessions s JOIN writes USING (tenant, id, fence)
    FOR UPDATE OF s),
  allowed AS (
    SELECT * FROM writes WHERE (SELECT count(*) FROM held) = cardinality($1)),
  erased AS (
    DELETE FROM lintel_sessions s USING allowed w
    WHERE (s.tenant, s.id) = (w.tenant, w.id) AND w.header = ''),
  changed AS (
    UPDATE lintel_sessions s
    SET header = w.header, bytes = w.bytes, expiry = w.expiry FROM allowed w
    WHERE (s.tenant, s.id) = (w.tenant, w.id) AND w.header <> ''),
  cleared AS (
    DELETE FROM lintel_records r USING allowed w
    WHERE (r.tenant, r.id) = (w.tenant, w.id) AND w.clear = 1),
  added AS (
    INSERT INTO lintel_records
    SELECT tenant, id, number, record FROM allowed WHERE number <> 0)
  SELECT count(*) FROM allowed)";

constexpr char kReadRecords[] = R"(
  SELECT number, record
  FROM lintel_sessions LEFT JOIN lintel_records USING (tenant, id)
  WHERE tenant = $1::text AND id = $2::text AND fence = $3::int8
  ORDER BY number)";

absl::Status Fenced() {
  return absl::AbortedError("the session has another owner now");
}

class PostgresStore final : public Store {
 public:
  explicit PostgresStore(const std::string& url)
      : writer_(url, 1),
        shared_(url, 4),
        directory_(MakePostgresDirectory(url, shared_)) {}

  absl::Status Prepare() {
    RETURN_IF_ERROR(
        writer_.Run(absl::Substitute(kMakeTables, kStoreFormatVersion))
            .status());
    const auto rows = writer_.Run("SELECT max(version) FROM lintel_format");
    if (!rows.ok() || rows->Number(0, 0) == kStoreFormatVersion) {
      return rows.status();
    }
    if (rows->Number(0, 0) < kStoreFormatVersion) {
      return writer_
          .Run(absl::Substitute(
              "UPDATE lintel_format SET version = $0 WHERE version < $0",
              kStoreFormatVersion))
          .status();
    }
    return absl::FailedPreconditionError(
        absl::StrCat("the database has format version ", rows->Number(0, 0),
                     ", and this release reads up to ", kStoreFormatVersion,
                     "; it was left as it is"));
  }

  Directory* directory() override { return directory_.get(); }

  absl::StatusOr<std::vector<std::pair<SessionKey, std::string>>> ReadHeaders()
      override {
    ASSIGN_OR_RETURN(const auto rows,
                     shared_.Run("SELECT tenant, id, header FROM "
                                 "lintel_sessions WHERE header <> ''"));
    std::vector<std::pair<SessionKey, std::string>> headers(rows.size());
    for (int i = 0; i < rows.size(); ++i) {
      headers[i] = {{rows.Bytes(i, 0), rows.Bytes(i, 1)}, rows.Bytes(i, 2)};
    }
    return headers;
  }

  absl::StatusOr<std::vector<std::string>> ReadRecords(
      const Claim& claim) override {
    ASSIGN_OR_RETURN(const auto rows,
                     shared_.Run(kReadRecords, {claim.key.tenant, claim.key.id,
                                                Value::Number(claim.fence)}));
    if (rows.size() == 0) return Fenced();
    std::vector<std::string> records;
    for (int i = 0; i < rows.size(); ++i) {
      if (rows.Number(i, 0) != 0) records.push_back(rows.Bytes(i, 1));
    }
    return records;
  }

  absl::Status Commit(absl::Span<const Write* const> writes) override {
    if (writes.empty()) {
      return writer_.Run("UPDATE lintel_format SET version = version").status();
    }
    std::vector<std::string_view> tenants, ids, headers, records;
    std::vector<int64_t> fences, bytes, expiries, clears, numbers;
    for (const Write* write : writes) {
      tenants.push_back(write->claim.key.tenant);
      ids.push_back(write->claim.key.id);
      fences.push_back(write->claim.fence);
      headers.push_back(write->header);
      bytes.push_back(write->scene_bytes);
      expiries.push_back(absl::ToUnixSeconds(write->expiry));
      clears.push_back(write->clear_records ? 1 : 0);
      numbers.push_back(write->record_number);
      records.push_back(write->record);
    }
    const auto rows =
        writer_.Run(kCommit, {Value::Texts(tenants), Value::Texts(ids),
                              Value::Numbers(fences), Value::Blobs(headers),
                              Value::Numbers(bytes), Value::Numbers(expiries),
                              Value::Numbers(clears), Value::Numbers(numbers),
                              Value::Blobs(records)});
    return rows.ok() && rows->Number(0, 0) == 0 ? Fenced() : rows.status();
  }

 private:
  Postgres writer_;
  // For reading sessions, and for all the directory's work except leases.
  Postgres shared_;
  const std::unique_ptr<Directory> directory_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> OpenPostgresStore(
    const std::string& url) {
  auto store = std::make_unique<PostgresStore>(url);
  RETURN_IF_ERROR(Postgres::CheckUrl(url));
  RETURN_IF_ERROR(Postgres(url, 1).TryConnecting());
  RETURN_IF_ERROR(store->Prepare());
  return store;
}

}  // namespace lintel::server
