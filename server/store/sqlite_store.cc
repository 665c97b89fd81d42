#include "server/store/sqlite_store.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "server/process/log.h"
#include "server/store/ack_file.h"
#include "server/store/data_folder.h"
#include "server/store/log_damage.h"
#include "server/store/sqlite.h"
#include "server/store/sqlite_tables.h"
#include "server/store/sqlite_writer.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

namespace fs = std::filesystem;

class SqliteStore final : public Store {
 public:
  // Without `writer` and `acks`, the store can only be read.
  SqliteStore(FolderLock lock, std::unique_ptr<Sqlite> reader,
              std::unique_ptr<SqliteWriter> writer = nullptr,
              std::unique_ptr<AckFile> acks = nullptr, uint64_t last_commit = 0)
      : lock_(std::move(lock)),
        writer_(std::move(writer)),
        acks_(std::move(acks)),
        last_commit_(last_commit),
        reader_(std::move(reader)) {}

  absl::StatusOr<StoredHeaders> ReadHeaders() override {
    absl::MutexLock lock(reading_);
    return SelectHeaders(*reader_);
  }

  absl::StatusOr<std::vector<std::string>> ReadRecords(
      const Claim& claim) override {
    absl::MutexLock lock(reading_);
    return SelectRecords(*reader_, claim.key);
  }

  absl::Status Commit(absl::Span<const Write* const> writes) override {
    if (writer_ == nullptr) {
      return absl::UnavailableError("the store is open for reading only");
    }
    RETURN_IF_ERROR(acks_->Reserve(writes));
    const uint64_t commit = ++last_commit_;
    absl::Status status = writer_->Commit(commit, writes);
    if (absl::IsResourceExhausted(status)) {
      absl::MutexLock no_reads(reading_);
      status = writer_->CommitInLittleRoom(commit, writes);
    }
    if (status.ok()) acks_->Note(commit, writes);
    return status;
  }

 private:
  const FolderLock lock_;
  const std::unique_ptr<SqliteWriter> writer_;
  const std::unique_ptr<AckFile> acks_;
  uint64_t last_commit_;
  absl::Mutex reading_;
  const std::unique_ptr<Sqlite> reader_ ABSL_PT_GUARDED_BY(reading_);
};

// Writes a database under another name first. So one under the real name was
// once whole, and is never taken for a new one.
absl::Status Install(const fs::path& file,
                     absl::FunctionRef<absl::Status(const fs::path&)> write) {
  const fs::path draft = fs::path(file) += ".new";
  std::error_code ignored;
  for (const char* suffix : {"", "-journal"}) {
    fs::remove(fs::path(draft) += suffix, ignored);
  }
  RETURN_IF_ERROR(write(draft));
  return RenameDurably(draft, file);
}

absl::Status Refusal(const fs::path& folder, const absl::Status& why) {
  return {why.code(),
          absl::StrCat("cannot open ", (folder / kDatabaseFile).string(), ": ",
                       why.message(), "; it was left as it is")};
}

std::vector<const Store::Write*> MarksOf(const LogCheck& check) {
  std::vector<const Store::Write*> marks;
  marks.reserve(check.marks.size());
  for (const Store::Write& mark : check.marks) marks.push_back(&mark);
  return marks;
}

absl::StatusOr<LogCheck> Inspect(const fs::path& folder,
                                 const CommitTraces& traces) {
  ASSIGN_OR_RETURN(const auto database, OpenExamined(folder / kDatabaseFile,
                                                     Sqlite::Mode::kReadWrite));
  return CheckLog(*database, traces);
}

// Does all that opening needs before the store may be written.
absl::StatusOr<LogCheck> PrepareToOpen(const fs::path& folder) {
  if (!HoldsSqliteStore(folder)) {
    RETURN_IF_ERROR(Install(folder / kDatabaseFile, WriteEmptyStore));
  }
  ASSIGN_OR_RETURN(const CommitTraces traces, ReadCommitTraces(folder));
  ASSIGN_OR_RETURN(LogCheck check, Inspect(folder, traces));
  if (!check.lost_commits) return check;
  ASSIGN_OR_RETURN(const fs::path evidence, KeepEvidence(folder));
  // Even a write that fails may wipe out the damage that the log shows.
  if (traces.has_broken_log) {
    RETURN_IF_ERROR(AckFile::StartAt(folder / kAckFile, check.last_commit));
  }
  LogError("store-log-damaged",
           {{"reason",
             "acknowledged changes are lost: restore the damaged sessions from "
             "a backup, or accept the loss with `lintel recover`"},
            {"sessions", check.marks.size()},
            {"evidence", evidence.native()}});
  return check;
}

absl::StatusOr<std::unique_ptr<Store>> OpenLocked(const fs::path& folder,
                                                  FolderLock lock) {
  ASSIGN_OR_RETURN(const LogCheck check, PrepareToOpen(folder));
  ASSIGN_OR_RETURN(auto writer, SqliteWriter::Open(folder));
  ASSIGN_OR_RETURN(auto reader, Sqlite::Open(folder / kDatabaseFile,
                                             Sqlite::Mode::kReadOnly));
  ASSIGN_OR_RETURN(const StoredHeaders headers, SelectHeaders(*reader));
  ASSIGN_OR_RETURN(auto acks, AckFile::Open(folder / kAckFile, headers));
  const bool acks_are_behind = acks->is_behind();
  auto store = std::make_unique<SqliteStore>(std::move(lock), std::move(reader),
                                             std::move(writer), std::move(acks),
                                             check.last_commit);
  if (check.lost_commits) {
    RETURN_IF_ERROR(store->Commit(MarksOf(check)));
  } else if (acks_are_behind) {
    // If the disk is full, the first commit that succeeds does as well.
    store->Commit({}).IgnoreError();
  }
  return store;
}

absl::Status MarkLosses(const fs::path& file, const CommitTraces& traces) {
  ASSIGN_OR_RETURN(const auto database,
                   Sqlite::Open(file, Sqlite::Mode::kReadWrite));
  ASSIGN_OR_RETURN(const LogCheck check, CheckLog(*database, traces));
  if (!check.lost_commits) return absl::OkStatus();
  RETURN_IF_ERROR(database->Run("BEGIN"));
  RETURN_IF_ERROR(MakeWrites(*database, check.last_commit, MarksOf(check)));
  return database->Run("COMMIT");
}

}  // namespace

bool HoldsSqliteStore(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / kDatabaseFile, ignored) ||
         fs::exists(folder / kWalFile, ignored);
}

absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(const fs::path& folder) {
  ASSIGN_OR_RETURN(FolderLock lock, FolderLock::Take(folder));
  auto store = OpenLocked(folder, std::move(lock));
  if (!store.ok()) return Refusal(folder, store.status());
  return store;
}

absl::StatusOr<std::unique_ptr<Store>> BackUpSqliteStore(const fs::path& folder,
                                                         const fs::path& copy) {
  ASSIGN_OR_RETURN(const CommitTraces traces, ReadCommitTraces(folder));
  const auto source =
      OpenExamined(folder / kDatabaseFile, Sqlite::Mode::kReadOnly);
  if (!source.ok()) return Refusal(folder, source.status());
  std::error_code ignored;
  // The Acks of another store would make the copy seem to have lost commits.
  if (HoldsSqliteStore(copy) || fs::exists(copy / kAckFile, ignored)) {
    return absl::AlreadyExistsError(
        absl::StrCat(copy.string(), " already holds a store"));
  }
  ASSIGN_OR_RETURN(FolderLock lock, FolderLock::Take(copy));
  RETURN_IF_ERROR(Install(copy / kDatabaseFile, [&](const fs::path& draft) {
    RETURN_IF_ERROR(
        (*source)->Run("VACUUM INTO ?", {fs::absolute(draft).native()}));
    return MarkLosses(draft, traces);
  }));
  ASSIGN_OR_RETURN(auto reader,
                   Sqlite::Open(copy / kDatabaseFile, Sqlite::Mode::kReadOnly));
  return std::make_unique<SqliteStore>(std::move(lock), std::move(reader));
}

}  // namespace lintel::server
