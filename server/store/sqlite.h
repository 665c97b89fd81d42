#ifndef LINTEL_SERVER_STORE_SQLITE_H_
#define LINTEL_SERVER_STORE_SQLITE_H_

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

struct sqlite3;
struct sqlite3_stmt;

namespace lintel::server {

// A connection to an SQLite database, with errors as Store gives them. For one
// thread at a time.
class Sqlite {
 public:
  struct Blob {
    std::string_view bytes;
  };
  using Value = std::variant<std::string_view, Blob, int64_t>;

  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    // Returns the value of a text or blob column.
    std::string Bytes(int column) const;
    int64_t Number(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  enum class Mode { kReadOnly, kReadWrite, kCreate };

  static absl::StatusOr<std::unique_ptr<Sqlite>> Open(const std::string& path,
                                                      Mode mode);
  ~Sqlite();

  // Runs one statement, which is prepared only once.
  absl::Status Run(
      std::string_view sql, std::initializer_list<Value> values = {},
      absl::FunctionRef<void(const Row&)> visit = [](const Row&) {});
  // Runs a query, and returns the first column of its first row, or "" if it
  // has no rows.
  absl::StatusOr<std::string> Ask(std::string_view sql);
  // Does the same for a column of integers, with 0 for no rows.
  absl::StatusOr<int64_t> AskNumber(std::string_view sql);
  // Runs any number of statements.
  absl::Status RunScript(const std::string& sql);

  // Makes closing checkpoint the write-ahead log. Until this is called, closing
  // leaves the database's files as they are.
  void CheckpointOnClose();

 private:
  explicit Sqlite(sqlite3* connection) : connection_(connection) {}

  absl::Status StatusOf(int code) const;

  sqlite3* const connection_;
  absl::flat_hash_map<std::string, sqlite3_stmt*> statements_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_SQLITE_H_
