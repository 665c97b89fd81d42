#include "server/store/sqlite_tables.h"

#include <string_view>

#include "absl/strings/str_cat.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

// The ASCII bytes "Lntl", as a big-endian number.
constexpr int64_t kApplicationId = 1282307180;

constexpr char kTables[] = R"(
  CREATE TABLE sessions (
    tenant TEXT NOT NULL, id TEXT NOT NULL, header BLOB NOT NULL,
    PRIMARY KEY (tenant, id)) WITHOUT ROWID;
  CREATE TABLE records (
    tenant TEXT NOT NULL, id TEXT NOT NULL, number INTEGER NOT NULL,
    record BLOB NOT NULL, PRIMARY KEY (tenant, id, number));
)";

absl::Status Examine(Sqlite& database) {
  ASSIGN_OR_RETURN(const int64_t application,
                   database.AskNumber("PRAGMA application_id"));
  if (application != kApplicationId) {
    return absl::DataLossError("it is not a Lintel store");
  }
  ASSIGN_OR_RETURN(const int64_t version,
                   database.AskNumber("PRAGMA user_version"));
  if (version > kStoreFormatVersion) {
    return absl::FailedPreconditionError(
        absl::StrCat("the store has format version ", version,
                     ", and this release reads up to ", kStoreFormatVersion));
  }
  const absl::StatusOr<std::string> verdict =
      database.Ask("PRAGMA quick_check(1)");
  if (!verdict.ok() || *verdict == "ok") return verdict.status();
  return absl::DataLossError(
      absl::StrCat("the store is damaged (", *verdict, ")"));
}

absl::Status DeleteRecords(Sqlite& database, const SessionKey& key) {
  return database.Run("DELETE FROM records WHERE tenant = ? AND id = ?",
                      {key.tenant, key.id});
}

absl::Status MakeWrite(Sqlite& database, const Store::Write& write) {
  const SessionKey& key = write.claim.key;
  if (write.clear_records) RETURN_IF_ERROR(DeleteRecords(database, key));
  RETURN_IF_ERROR(
      database.Run("REPLACE INTO sessions VALUES (?, ?, ?)",
                   {key.tenant, key.id, Sqlite::Blob{write.header}}));
  if (write.record_number == 0) return absl::OkStatus();
  return database.Run(
      "INSERT INTO records VALUES (?, ?, ?, ?)",
      {key.tenant, key.id, static_cast<int64_t>(write.record_number),
       Sqlite::Blob{write.record}});
}

}  // namespace

absl::Status WriteEmptyStore(const std::filesystem::path& file) {
  ASSIGN_OR_RETURN(const auto database,
                   Sqlite::Open(file, Sqlite::Mode::kCreate));
  return database->RunScript(absl::StrCat(
      "PRAGMA auto_vacuum = INCREMENTAL; BEGIN; PRAGMA application_id = ",
      kApplicationId, "; PRAGMA user_version = ", kStoreFormatVersion, ";",
      kTables, "COMMIT;"));
}

absl::StatusOr<std::unique_ptr<Sqlite>> OpenExamined(
    const std::filesystem::path& file, Sqlite::Mode mode) {
  // SQLite would delete the log of an empty database.
  std::error_code error;
  if (std::filesystem::file_size(file, error) == 0 || error) {
    return absl::DataLossError(
        error ? error.message() : "the store is damaged (the file is empty)");
  }
  ASSIGN_OR_RETURN(std::unique_ptr<Sqlite> database, Sqlite::Open(file, mode));
  RETURN_IF_ERROR(Examine(*database));
  return database;
}

absl::StatusOr<StoredHeaders> SelectHeaders(Sqlite& database) {
  StoredHeaders headers;
  RETURN_IF_ERROR(database.Run(
      "SELECT tenant, id, header FROM sessions WHERE header <> x''", {},
      [&](const Sqlite::Row& row) {
        headers.emplace_back(SessionKey{row.Bytes(0), row.Bytes(1)},
                             row.Bytes(2));
      }));
  return headers;
}

absl::StatusOr<std::vector<std::string>> SelectRecords(Sqlite& database,
                                                       const SessionKey& key) {
  std::vector<std::string> records;
  RETURN_IF_ERROR(database.Run(
      "SELECT record FROM records WHERE tenant = ? AND id = ? ORDER BY number",
      {key.tenant, key.id},
      [&](const Sqlite::Row& row) { records.push_back(row.Bytes(0)); }));
  return records;
}

// The table comes with the first commit, since earlier releases did not make
// it.
absl::StatusOr<uint64_t> SelectLastCommit(Sqlite& database) {
  ASSIGN_OR_RETURN(const int64_t tables,
                   database.AskNumber("SELECT count(*) FROM sqlite_schema "
                                      "WHERE name = 'last_commit'"));
  if (tables == 0) return 0;
  return database.AskNumber("SELECT number FROM last_commit");
}

absl::Status MakeWrites(Sqlite& database, uint64_t commit,
                        absl::Span<const Store::Write* const> writes) {
  RETURN_IF_ERROR(database.Run(
      "CREATE TABLE IF NOT EXISTS last_commit (number INTEGER NOT NULL)"));
  RETURN_IF_ERROR(
      database.Run("REPLACE INTO last_commit (rowid, number) VALUES (1, ?)",
                   {static_cast<int64_t>(commit)}));
  for (const Store::Write* write : writes) {
    RETURN_IF_ERROR(MakeWrite(database, *write));
  }
  return absl::OkStatus();
}

absl::Status DeleteRows(Sqlite& database, const SessionKey& key) {
  RETURN_IF_ERROR(DeleteRecords(database, key));
  return database.Run("DELETE FROM sessions WHERE tenant = ? AND id = ?",
                      {key.tenant, key.id});
}

absl::StatusOr<std::vector<SessionKey>> SelectErased(Sqlite& database) {
  std::vector<SessionKey> keys;
  RETURN_IF_ERROR(
      database.Run("SELECT tenant, id FROM sessions WHERE header = x''", {},
                   [&](const Sqlite::Row& row) {
                     keys.push_back({row.Bytes(0), row.Bytes(1)});
                   }));
  return keys;
}

absl::StatusOr<bool> DeleteSomeRecords(Sqlite& database, const SessionKey& key,
                                       int count) {
  int deleted = 0;
  RETURN_IF_ERROR(database.Run(
      "DELETE FROM records WHERE rowid IN (SELECT rowid FROM records "
      "WHERE tenant = ? AND id = ? LIMIT ?) RETURNING 1",
      {key.tenant, key.id, count}, [&](const Sqlite::Row&) { ++deleted; }));
  return deleted == count;
}

}  // namespace lintel::server
