#include "server/store/sqlite_writer.h"

#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "server/store/sqlite_tables.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

// The room that the log always keeps, and the most that it keeps while the disk
// is not full.
constexpr uint64_t kLeastLogBytes = 2 << 20;
constexpr uint64_t kMostLogBytes = 16 << 20;
// An erasure that frees more than this gives it back to the disk at once.
constexpr uint64_t kSpareFileBytes = 256 << 10;

std::string LimitLog(uint64_t bytes) {
  return absl::StrCat("PRAGMA journal_size_limit = ", bytes, ";");
}

bool IsErasure(const Store::Write* write) { return write->header.empty(); }

std::string SetVersion() {
  return absl::StrCat("PRAGMA user_version = ", kStoreFormatVersion);
}

}  // namespace

absl::StatusOr<std::unique_ptr<SqliteWriter>> SqliteWriter::Open(
    const std::filesystem::path& folder) {
  ASSIGN_OR_RETURN(PlainFile file, PlainFile::Open(folder / kDatabaseFile));
  ASSIGN_OR_RETURN(auto database, Sqlite::Open(folder / kDatabaseFile,
                                               Sqlite::Mode::kReadWrite));
  // Reading the schema makes SQLite open its log.
  RETURN_IF_ERROR(database->RunScript(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
      "SELECT count(*) FROM sqlite_schema;" +
      LimitLog(kMostLogBytes)));
  ASSIGN_OR_RETURN(const int64_t version,
                   database->AskNumber("PRAGMA user_version"));
  database->CheckpointOnClose();
  ASSIGN_OR_RETURN(PlainFile log, PlainFile::Open(folder / kWalFile));
  std::unique_ptr<SqliteWriter> writer(
      new SqliteWriter(std::move(file), std::move(log), std::move(database)));
  writer->has_older_version_ = version < kStoreFormatVersion;
  writer->log_has_room_ = writer->log_.SetAside(kLeastLogBytes).ok();
  // The last process may have ended between the steps of an erasure.
  writer->ReclaimErased().IgnoreError();
  return writer;
}

absl::Status SqliteWriter::Commit(
    uint64_t commit, absl::Span<const Store::Write* const> writes) {
  if (!log_has_room_) log_has_room_ = log_.SetAside(kLeastLogBytes).ok();
  RETURN_IF_ERROR(Transact([&] {
    RETURN_IF_ERROR(MakeWrites(*database_, commit, writes));
    for (const Store::Write* write : writes) {
      if (IsErasure(write)) RETURN_IF_ERROR(DeleteAtOnce(write->claim.key));
    }
    return absl::OkStatus();
  }));
  if (absl::c_any_of(writes, IsErasure)) ShrinkFile();
  return absl::OkStatus();
}

absl::Status SqliteWriter::CommitInLittleRoom(
    uint64_t commit, absl::Span<const Store::Write* const> writes) {
  EmptyLog();
  absl::Status status =
      Transact([&] { return MakeWrites(*database_, commit, writes); });
  // A commit that failed has left the log with all the room that it could get.
  if (!status.ok()) EmptyLog();
  // If this fails, the sessions stay erased, and a later call frees their room.
  if (absl::c_any_of(writes, IsErasure)) ReclaimErased().IgnoreError();
  return status;
}

absl::Status SqliteWriter::Transact(absl::FunctionRef<absl::Status()> change) {
  absl::Status status = database_->Run("BEGIN IMMEDIATE");
  if (status.ok() && has_older_version_) {
    status = database_->RunScript(SetVersion());
  }
  if (status.ok()) status = change();
  if (status.ok()) status = TakeRoomAndCommit();
  // SQLite may have rolled back already.
  if (!status.ok()) database_->Run("ROLLBACK").IgnoreError();
  if (status.ok()) has_older_version_ = false;
  return status;
}

absl::Status SqliteWriter::TakeRoomAndCommit() {
  ASSIGN_OR_RETURN(const uint64_t needed, UsedBytes());
  ASSIGN_OR_RETURN(const uint64_t before, file_.Size());
  if (needed <= before) return database_->Run("COMMIT");
  RETURN_IF_ERROR(file_.Extend(needed));
  absl::Status status = database_->Run("COMMIT");
  if (absl::IsResourceExhausted(status)) file_.Truncate(before).IgnoreError();
  return status;
}

absl::Status SqliteWriter::DeleteAtOnce(const SessionKey& key) {
  RETURN_IF_ERROR(DeleteRows(*database_, key));
  return database_->Run("PRAGMA incremental_vacuum");
}

// Returns the size that the database's file needs when the log is empty.
absl::StatusOr<uint64_t> SqliteWriter::UsedBytes() {
  ASSIGN_OR_RETURN(const int64_t pages,
                   database_->AskNumber("PRAGMA page_count"));
  ASSIGN_OR_RETURN(const int64_t page_bytes,
                   database_->AskNumber("PRAGMA page_size"));
  return pages * page_bytes;
}

// SQLite cuts the database's file to its used size at the end of a checkpoint.
void SqliteWriter::ShrinkFile() {
  if (file_.Size().value_or(0) > UsedBytes().value_or(0) + kSpareFileBytes) {
    database_->Run("PRAGMA wal_checkpoint").IgnoreError();
  }
}

// After a checkpoint, the next write starts the log again and cuts it to its
// limit. Setting the version is such a write, and changes nothing.
void SqliteWriter::EmptyLog() {
  database_
      ->RunScript(absl::StrCat("PRAGMA wal_checkpoint;",
                               LimitLog(kLeastLogBytes), SetVersion()))
      .IgnoreError();
  database_->RunScript(LimitLog(kMostLogBytes)).IgnoreError();
}

// Deletes the rows of erased sessions, and gives their room back to the disk.
absl::Status SqliteWriter::ReclaimErased() {
  ASSIGN_OR_RETURN(const std::vector<SessionKey> erased,
                   SelectErased(*database_));
  if (erased.empty()) return absl::OkStatus();
  for (const SessionKey& key : erased) {
    RETURN_IF_ERROR(InSteps([&](int records) {
      return DeleteSomeRecords(*database_, key, records);
    }));
    RETURN_IF_ERROR(DeleteRows(*database_, key));
  }
  return InSteps([this](int pages) -> absl::StatusOr<bool> {
    RETURN_IF_ERROR(database_->RunScript(
        absl::StrCat("PRAGMA incremental_vacuum(", pages, ")")));
    ASSIGN_OR_RETURN(const int64_t left,
                     database_->AskNumber("PRAGMA freelist_count"));
    return left > 0;
  });
}

// Calls `step` until it returns false, and empties the log after each call. Its
// argument is how much it should do, which is less each time the log overflows.
absl::Status SqliteWriter::InSteps(
    absl::FunctionRef<absl::StatusOr<bool>(int)> step) {
  for (int amount = 4096; amount > 0;) {
    const absl::StatusOr<bool> more = step(amount);
    EmptyLog();
    if (absl::IsResourceExhausted(more.status())) {
      amount /= 4;
    } else if (!more.value_or(false)) {
      return more.status();
    }
  }
  return DiskFull();
}

}  // namespace lintel::server
