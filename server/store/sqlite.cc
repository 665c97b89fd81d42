#include "server/store/sqlite.h"

#include <sqlite3.h>

#include <cerrno>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "server/store/plain_file.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

constexpr int kBusyMilliseconds = 10'000;

struct Binder {
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, index, text.data(), text.size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  }
  int operator()(Sqlite::Blob blob) const {
    return sqlite3_bind_blob64(statement, index, blob.bytes.data(),
                               blob.bytes.size(), SQLITE_STATIC);
  }
  int operator()(int64_t number) const {
    return sqlite3_bind_int64(statement, index, number);
  }

  sqlite3_stmt* statement;
  int index;
};

}  // namespace

std::string Sqlite::Row::Bytes(int column) const {
  const auto* bytes =
      static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, bytes + sqlite3_column_bytes(statement_, column)};
}

int64_t Sqlite::Row::Number(int column) const {
  return sqlite3_column_int64(statement_, column);
}

absl::StatusOr<std::unique_ptr<Sqlite>> Sqlite::Open(const std::string& path,
                                                     Mode mode) {
  const int flags =
      (mode == Mode::kReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) |
      (mode == Mode::kCreate ? SQLITE_OPEN_CREATE : 0);
  sqlite3* connection = nullptr;
  const int code = sqlite3_open_v2(path.c_str(), &connection, flags, nullptr);
  std::unique_ptr<Sqlite> database(new Sqlite(connection));
  if (code != SQLITE_OK) return database->StatusOf(code);
  sqlite3_busy_timeout(connection, kBusyMilliseconds);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  return database;
}

Sqlite::~Sqlite() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

absl::Status Sqlite::Run(std::string_view sql,
                         std::initializer_list<Value> values,
                         absl::FunctionRef<void(const Row&)> visit) {
  sqlite3_stmt*& statement = statements_[sql];
  int code = statement != nullptr
                 ? SQLITE_OK
                 : sqlite3_prepare_v2(connection_, sql.data(), sql.size(),
                                      &statement, nullptr);
  for (int index = 0; const Value& value : values) {
    if (code == SQLITE_OK) code = std::visit(Binder{statement, ++index}, value);
  }
  while (code == SQLITE_OK || code == SQLITE_ROW) {
    code = sqlite3_step(statement);
    if (code == SQLITE_ROW) visit(Row(statement));
  }
  absl::Status status = StatusOf(code);
  sqlite3_reset(statement);
  return status;
}

absl::StatusOr<std::string> Sqlite::Ask(std::string_view sql) {
  std::optional<std::string> first;
  RETURN_IF_ERROR(Run(sql, {}, [&](const Row& row) {
    if (!first) first = row.Bytes(0);
  }));
  return std::move(first).value_or("");
}

absl::StatusOr<int64_t> Sqlite::AskNumber(std::string_view sql) {
  std::optional<int64_t> first;
  RETURN_IF_ERROR(Run(sql, {}, [&](const Row& row) {
    if (!first) first = row.Number(0);
  }));
  return first.value_or(0);
}

absl::Status Sqlite::RunScript(const std::string& sql) {
  return StatusOf(
      sqlite3_exec(connection_, sql.c_str(), nullptr, nullptr, nullptr));
}

void Sqlite::CheckpointOnClose() {
  sqlite3_db_config(connection_, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

absl::Status Sqlite::StatusOf(int code) const {
  if (code == SQLITE_OK || code == SQLITE_DONE) return absl::OkStatus();
  const std::string_view detail = sqlite3_errmsg(connection_);
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
    return absl::DataLossError(
        absl::StrCat("the store is damaged (", detail, ")"));
  }
  // SQLite knows only ENOSPC for a full disk, and a failed commit forgets the
  // cause. A failed sync leaves the outcome unknown, so it never counts.
  const int cause = code == SQLITE_IOERR ? errno : 0;
  if (code == SQLITE_FULL ||
      (sqlite3_extended_errcode(connection_) == SQLITE_IOERR_WRITE &&
       (cause == EDQUOT || cause == EFBIG))) {
    return DiskFull();
  }
  return absl::UnavailableError(
      absl::StrCat("the store is failing (", detail, ")"));
}

}  // namespace lintel::server
