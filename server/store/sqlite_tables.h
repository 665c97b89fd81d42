#ifndef LINTEL_SERVER_STORE_SQLITE_TABLES_H_
#define LINTEL_SERVER_STORE_SQLITE_TABLES_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "server/store/sqlite.h"
#include "server/store/store.h"

// The files and the tables of a store in SQLite.

namespace lintel::server {

inline constexpr char kDatabaseFile[] = "lintel.db";
// SQLite's write-ahead log, which holds the latest commits.
inline constexpr char kWalFile[] = "lintel.db-wal";
// The list of acknowledged commits that AckFile keeps.
inline constexpr char kAckFile[] = "lintel.db-ack";

using StoredHeaders = std::vector<std::pair<SessionKey, std::string>>;

// Makes a database that has the tables and no sessions.
absl::Status WriteEmptyStore(const std::filesystem::path& file);

// Opens a database, unless it is damaged, is not a Lintel store, or is from a
// later release. It changes neither the database nor its log.
absl::StatusOr<std::unique_ptr<Sqlite>> OpenExamined(
    const std::filesystem::path& file, Sqlite::Mode mode);

absl::StatusOr<StoredHeaders> SelectHeaders(Sqlite& database);
absl::StatusOr<std::vector<std::string>> SelectRecords(Sqlite& database,
                                                       const SessionKey& key);
// Returns the number last given to MakeWrites, or 0 if there was none.
absl::StatusOr<uint64_t> SelectLastCommit(Sqlite& database);

// Makes the writes, and records `commit` as their number, in a transaction that
// the caller has begun. An erased session's header becomes empty. That hides
// the session at little cost, and leaves its rows for DeleteRows.
absl::Status MakeWrites(Sqlite& database, uint64_t commit,
                        absl::Span<const Store::Write* const> writes);
// Deletes all the rows of one session.
absl::Status DeleteRows(Sqlite& database, const SessionKey& key);
// Returns the erased sessions that still have rows.
absl::StatusOr<std::vector<SessionKey>> SelectErased(Sqlite& database);
// Deletes up to `count` of a session's records. Returns true if more may
// remain.
absl::StatusOr<bool> DeleteSomeRecords(Sqlite& database, const SessionKey& key,
                                       int count);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_SQLITE_TABLES_H_
