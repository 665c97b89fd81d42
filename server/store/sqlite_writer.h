#ifndef LINTEL_SERVER_STORE_SQLITE_WRITER_H_
#define LINTEL_SERVER_STORE_SQLITE_WRITER_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "server/store/plain_file.h"
#include "server/store/sqlite.h"
#include "server/store/store.h"

namespace lintel::server {

// The connection that changes a store in SQLite. For one thread at a time.
//
// It can erase a session even on a full disk, because of two rules. Before a
// commit adds pages to the write-ahead log, the database's file takes the room
// for them, so the log can always be emptied into it. And the log keeps 2 MiB
// of the disk, in which a session of any size can be erased in steps.
class SqliteWriter {
 public:
  // Opens a store that has been examined. This must outlive the process's other
  // connections to it.
  static absl::StatusOr<std::unique_ptr<SqliteWriter>> Open(
      const std::filesystem::path& folder);

  // Does what Store::Commit does, and records `commit` as the commit's number.
  absl::Status Commit(uint64_t commit,
                      absl::Span<const Store::Write* const> writes);

  // Does the same after Commit has found the disk full, by emptying the log
  // first. The log cannot be emptied while another connection is reading.
  absl::Status CommitInLittleRoom(uint64_t commit,
                                  absl::Span<const Store::Write* const> writes);

 private:
  SqliteWriter(PlainFile file, PlainFile log, std::unique_ptr<Sqlite> database)
      : file_(std::move(file)),
        log_(std::move(log)),
        database_(std::move(database)) {}

  absl::Status Transact(absl::FunctionRef<absl::Status()> change);
  absl::Status TakeRoomAndCommit();
  absl::Status DeleteAtOnce(const SessionKey& key);
  absl::StatusOr<uint64_t> UsedBytes();
  void ShrinkFile();
  void EmptyLog();
  absl::Status ReclaimErased();
  absl::Status InSteps(absl::FunctionRef<absl::StatusOr<bool>(int)> step);

  const PlainFile file_;
  const PlainFile log_;
  const std::unique_ptr<Sqlite> database_;
  bool log_has_room_ = false;
  bool has_older_version_ = false;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_SQLITE_WRITER_H_
