#ifndef LINTEL_SERVER_STORE_POSTGRES_H_
#define LINTEL_SERVER_STORE_POSTGRES_H_

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"

struct pg_conn;
struct pg_result;

namespace lintel::server {

// A pool of connections to PostgreSQL, each made when it is needed, and again
// after it fails. Of several hosts in the URL, it uses the one that can be
// written. It keeps no state on the server between transactions, so it works
// behind a pooler such as PgBouncer. Errors are a Store's, and only the log has
// the database's own words for them. Thread-safe.
class Postgres {
 public:
  // A parameter, in the binary form of text, bytea, int8 or an array of one of
  // those. The statement must cast it to that type.
  class Value {
   public:
    Value(const std::string& bytes) : bytes_(bytes) {}  // NOLINT(*-explicit-*)
    static Value Number(int64_t number);
    static Value Texts(const std::vector<std::string_view>& texts);
    static Value Blobs(const std::vector<std::string_view>& blobs);
    static Value Numbers(const std::vector<int64_t>& numbers);

    const std::string& bytes() const { return bytes_; }

   private:
    Value() = default;
    static Value Array(uint32_t type,
                       const std::vector<std::string_view>& elements);

    std::string bytes_;
  };

  // The result of a statement. NULL reads as empty, or as 0.
  class Rows {
   public:
    explicit Rows(pg_result* result);

    int size() const;
    std::string Bytes(int row, int column) const;
    // Returns the value of an int8 column.
    int64_t Number(int row, int column) const;

   private:
    friend class Postgres;
    std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
  };

  // Fails unless libpq can read `url`. The error never quotes it.
  static absl::Status CheckUrl(const std::string& url);

  // A statement fails if it has no answer after `patience`.
  Postgres(std::string url, int connections,
           absl::Duration patience = absl::Minutes(1))
      : url_(std::move(url)),
        patience_(patience),
        idle_(connections, nullptr) {}
  ~Postgres();

  // Fails unless the database takes a connection. Only this error says where
  // the database is and who logs in, so it is for the operator alone.
  absl::Status TryConnecting() const;

  // Runs one statement as a transaction of its own, so a process that freezes
  // holds no lock. The transaction is READ COMMITTED, and is on disk when this
  // returns. A statement that fails may still have been committed.
  absl::StatusOr<Rows> Run(const std::string& sql,
                           std::initializer_list<Value> values = {})
      ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  absl::Status Connect(pg_conn*& connection) const;
  absl::Status Reconnect(pg_conn*& connection);
  absl::StatusOr<Rows> RunOn(pg_conn* connection, const std::string& sql,
                             std::initializer_list<Value> values);
  void LogOnce(std::string_view event, std::string_view reason);

  const std::string url_;
  const absl::Duration patience_;
  // True from a failure until the next success, so that it is logged once.
  std::atomic<bool> failing_ = false;
  absl::Mutex mutex_;
  // The connections not in use. An entry is null if it is not connected.
  std::vector<pg_conn*> idle_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_POSTGRES_H_
