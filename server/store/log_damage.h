#ifndef LINTEL_SERVER_STORE_LOG_DAMAGE_H_
#define LINTEL_SERVER_STORE_LOG_DAMAGE_H_

#include <cstdint>
#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "server/store/ack_file.h"
#include "server/store/sqlite.h"
#include "server/store/store.h"

// Finds out whether a store in SQLite has lost commits that it acknowledged.

namespace lintel::server {

// What a data folder shows to have been committed, apart from its database.
struct CommitTraces {
  std::vector<Ack> acks;
  // The highest commit number in `acks`, or 0 if there is none.
  uint64_t last_ack = 0;
  // True if there is no Ack, and the write-ahead log itself shows damage.
  bool has_broken_log = false;
};

// If a server is using the folder, call this before reading its database, so
// that the database is the later of the two.
absl::StatusOr<CommitTraces> ReadCommitTraces(
    const std::filesystem::path& folder);

struct LogCheck {
  bool lost_commits = false;
  // The writes that put a loss mark on each session that may have lost changes.
  // Without Acks to tell which, that is every session.
  std::vector<Store::Write> marks;
  // The highest number that any commit is known to have had.
  uint64_t last_commit = 0;
};

// Compares a database with the traces of its commits, and changes nothing.
absl::StatusOr<LogCheck> CheckLog(Sqlite& database, const CommitTraces& traces);

// Copies the store's files into a new folder within `folder`, and returns that
// folder's path. The process must have no connection to the database.
absl::StatusOr<std::filesystem::path> KeepEvidence(
    const std::filesystem::path& folder);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_LOG_DAMAGE_H_
