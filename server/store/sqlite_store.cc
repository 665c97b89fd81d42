#include "server/store/sqlite_store.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "server/store/data_folder.h"
#include "server/store/sqlite.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

namespace fs = std::filesystem;

constexpr char kFileName[] = "lintel.db";
// The ASCII bytes "Lntl", as a big-endian number.
constexpr char kApplicationId[] = "1282307180";

constexpr char kTables[] = R"(
  CREATE TABLE sessions (
    tenant TEXT NOT NULL, id TEXT NOT NULL, header BLOB NOT NULL,
    PRIMARY KEY (tenant, id)) WITHOUT ROWID;
  CREATE TABLE records (
    tenant TEXT NOT NULL, id TEXT NOT NULL, number INTEGER NOT NULL,
    record BLOB NOT NULL, PRIMARY KEY (tenant, id, number));
)";

constexpr char kWriterSettings[] = R"(
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA journal_size_limit = 16777216;
)";

std::string SetVersion() {
  return absl::StrCat("PRAGMA user_version = ", kStoreFormatVersion, ";");
}

class SqliteStore final : public Store {
 public:
  SqliteStore(FolderLock lock, std::unique_ptr<Sqlite> writer,
              std::unique_ptr<Sqlite> reader)
      : lock_(std::move(lock)),
        writer_(std::move(writer)),
        reader_(std::move(reader)) {}

  absl::StatusOr<std::vector<std::pair<SessionKey, std::string>>> ReadHeaders()
      override {
    absl::MutexLock lock(reading_);
    std::vector<std::pair<SessionKey, std::string>> headers;
    RETURN_IF_ERROR(reader_->Run("SELECT tenant, id, header FROM sessions", {},
                                 [&](const Sqlite::Row& row) {
                                   headers.emplace_back(
                                       SessionKey{row.Bytes(0), row.Bytes(1)},
                                       row.Bytes(2));
                                 }));
    return headers;
  }

  absl::StatusOr<std::vector<std::string>> ReadRecords(
      const Claim& claim) override {
    absl::MutexLock lock(reading_);
    std::vector<std::string> records;
    RETURN_IF_ERROR(reader_->Run(
        "SELECT record FROM records WHERE tenant = ? AND id = ? ORDER BY "
        "number",
        {claim.key.tenant, claim.key.id},
        [&](const Sqlite::Row& row) { records.push_back(row.Bytes(0)); }));
    return records;
  }

  absl::Status Commit(absl::Span<const Write* const> writes) override {
    absl::Status status = writer_->Run("BEGIN IMMEDIATE");
    if (status.ok() && writes.empty()) {
      status = writer_->RunScript(SetVersion());
    }
    for (const Write* write : writes) {
      if (status.ok()) status = Make(*write);
    }
    if (status.ok()) status = writer_->Run("COMMIT");
    if (status.ok()) return status;
    // SQLite may have rolled back already. A checkpoint lets the log's space be
    // used again, which on a full disk may be all that there is.
    writer_->Run("ROLLBACK").IgnoreError();
    writer_->Run("PRAGMA wal_checkpoint").IgnoreError();
    return status;
  }

 private:
  absl::Status Make(const Write& write) {
    const std::string_view tenant = write.claim.key.tenant;
    const std::string_view id = write.claim.key.id;
    absl::Status status;
    const auto run = [&](std::string_view sql,
                         std::initializer_list<Sqlite::Value> values) {
      if (status.ok()) status = writer_->Run(sql, values);
    };
    if (write.clear_records || write.header.empty()) {
      run("DELETE FROM records WHERE tenant = ? AND id = ?", {tenant, id});
    }
    if (write.header.empty()) {
      run("DELETE FROM sessions WHERE tenant = ? AND id = ?", {tenant, id});
      run("PRAGMA incremental_vacuum", {});
      return status;
    }
    run("REPLACE INTO sessions VALUES (?, ?, ?)",
        {tenant, id, Sqlite::Blob{write.header}});
    if (write.record_number != 0) {
      run("INSERT INTO records VALUES (?, ?, ?, ?)",
          {tenant, id, static_cast<int64_t>(write.record_number),
           Sqlite::Blob{write.record}});
    }
    return status;
  }

  const FolderLock lock_;
  const std::unique_ptr<Sqlite> writer_;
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

absl::Status WriteEmptyStore(const fs::path& file) {
  ASSIGN_OR_RETURN(const auto database,
                   Sqlite::Open(file, Sqlite::Mode::kCreate));
  return database->RunScript(absl::StrCat(
      "PRAGMA auto_vacuum = INCREMENTAL; BEGIN; PRAGMA application_id = ",
      kApplicationId, ";", SetVersion(), kTables, "COMMIT;"));
}

absl::Status Examine(Sqlite& database) {
  ASSIGN_OR_RETURN(const std::string application,
                   database.Ask("PRAGMA application_id"));
  int version = 0;
  if (application != kApplicationId ||
      !absl::SimpleAtoi(database.Ask("PRAGMA user_version").value_or(""),
                        &version)) {
    return absl::DataLossError("it is not a Lintel store");
  }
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

absl::StatusOr<std::unique_ptr<Sqlite>> OpenExamined(const fs::path& file,
                                                     Sqlite::Mode mode) {
  // SQLite would delete the log of an empty database.
  std::error_code error;
  if (fs::file_size(file, error) == 0 || error) {
    return absl::DataLossError(
        error ? error.message() : "the store is damaged (the file is empty)");
  }
  absl::StatusOr<std::unique_ptr<Sqlite>> database = Sqlite::Open(file, mode);
  if (!database.ok()) return database;
  RETURN_IF_ERROR(Examine(**database));
  return database;
}

absl::Status Refusal(const fs::path& file, const absl::Status& why) {
  return {why.code(), absl::StrCat("cannot open ", file.string(), ": ",
                                   why.message(), "; it was left as it is")};
}

}  // namespace

bool HoldsSqliteStore(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / kFileName, ignored) ||
         fs::exists((folder / kFileName) += "-wal", ignored);
}

absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(const fs::path& folder) {
  ASSIGN_OR_RETURN(FolderLock lock, FolderLock::Take(folder));
  const fs::path file = folder / kFileName;
  if (!HoldsSqliteStore(folder)) {
    if (absl::Status status = Install(file, WriteEmptyStore); !status.ok()) {
      return Refusal(file, status);
    }
  }
  auto writer = OpenExamined(file, Sqlite::Mode::kReadWrite);
  if (!writer.ok()) return Refusal(file, writer.status());
  if (absl::Status status = (*writer)->RunScript(kWriterSettings);
      !status.ok()) {
    return Refusal(file, status);
  }
  (*writer)->CheckpointOnClose();
  auto reader = Sqlite::Open(file, Sqlite::Mode::kReadOnly);
  if (!reader.ok()) return Refusal(file, reader.status());
  return std::make_unique<SqliteStore>(std::move(lock), *std::move(writer),
                                       *std::move(reader));
}

absl::Status BackUpSqliteStore(const fs::path& folder, const fs::path& copy) {
  const auto source = OpenExamined(folder / kFileName, Sqlite::Mode::kReadOnly);
  if (!source.ok()) return Refusal(folder / kFileName, source.status());
  if (HoldsSqliteStore(copy)) {
    return absl::AlreadyExistsError(
        absl::StrCat(copy.string(), " already holds a store"));
  }
  ASSIGN_OR_RETURN(const FolderLock lock, FolderLock::Take(copy));
  return Install(copy / kFileName, [&](const fs::path& draft) {
    return (*source)->Run("VACUUM INTO ?", {fs::absolute(draft).native()});
  });
}

}  // namespace lintel::server
