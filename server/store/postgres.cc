#include "server/store/postgres.h"

#include <libpq-fe.h>
#include <poll.h>
#include <sys/socket.h>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "server/process/log.h"

namespace lintel::server {
namespace {

constexpr uint32_t kByteaType = 17;
constexpr uint32_t kInt8Type = 20;
constexpr uint32_t kTextType = 25;
constexpr int kBinary = 1;

void AppendBigEndian(uint64_t number, int size, std::string& bytes) {
  for (int i = size - 1; i >= 0; --i) {
    bytes += static_cast<char>(number >> 8 * i);
  }
}

absl::Status Failure(std::string_view state, std::string_view message) {
  const std::string text = absl::StrCat("the database failed: ",
                                        message.substr(0, message.find('\n')));
  if (state == "53100") return absl::ResourceExhaustedError(text);
  if (state == "XX001" || state == "XX002") return absl::DataLossError(text);
  // Class 22 is bad data, such as text with a NUL in it.
  if (state.starts_with("22")) return absl::InvalidArgumentError(text);
  return absl::UnavailableError(text);
}

// True if the connection is usable. It reads twice, since one that the server
// has closed gives a last error message before the end of the stream.
bool IsOpen(PGconn* connection) {
  for (int reads = 0; reads < 2; ++reads) {
    if (PQconsumeInput(connection) == 0) return false;
  }
  return PQstatus(connection) == CONNECTION_OK;
}

// A server that hangs while its machine still answers trips none of TCP's
// timeouts. Closing the socket makes libpq fail as for any lost connection.
PGresult* AwaitResult(PGconn* connection, absl::Time deadline) {
  PGresult* last = nullptr;
  for (;;) {
    while (PQisBusy(connection) == 1) {
      pollfd socket = {PQsocket(connection), POLLIN};
      const int64_t left = absl::ToInt64Milliseconds(deadline - absl::Now());
      if (poll(&socket, 1, std::max<int64_t>(left, 0)) == 0) {
        shutdown(socket.fd, SHUT_RDWR);
      }
      if (PQconsumeInput(connection) == 0) break;
    }
    PGresult* const next = PQgetResult(connection);
    if (next == nullptr) return last;
    PQclear(std::exchange(last, next));
    if (PQstatus(connection) != CONNECTION_OK) return last;
  }
}

}  // namespace

Postgres::Value Postgres::Value::Number(int64_t number) {
  Value value;
  AppendBigEndian(number, 8, value.bytes_);
  return value;
}

Postgres::Value Postgres::Value::Texts(
    const std::vector<std::string_view>& texts) {
  return Array(kTextType, texts);
}

Postgres::Value Postgres::Value::Blobs(
    const std::vector<std::string_view>& blobs) {
  return Array(kByteaType, blobs);
}

Postgres::Value Postgres::Value::Numbers(const std::vector<int64_t>& numbers) {
  std::string bytes;
  for (const int64_t number : numbers) AppendBigEndian(number, 8, bytes);
  std::vector<std::string_view> elements(numbers.size());
  for (size_t i = 0; i < numbers.size(); ++i) elements[i] = {&bytes[8 * i], 8};
  return Array(kInt8Type, elements);
}

Postgres::Value Postgres::Value::Array(
    uint32_t type, const std::vector<std::string_view>& elements) {
  Value value;
  // Dimensions, whether any is NULL, the type, the length and the first index.
  for (const uint64_t field :
       std::initializer_list<uint64_t>{1, 0, type, elements.size(), 1}) {
    AppendBigEndian(field, 4, value.bytes_);
  }
  for (const std::string_view element : elements) {
    AppendBigEndian(element.size(), 4, value.bytes_);
    value.bytes_ += element;
  }
  return value;
}

Postgres::Rows::Rows(pg_result* result) : result_(result, PQclear) {}

int Postgres::Rows::size() const { return PQntuples(result_.get()); }

std::string Postgres::Rows::Bytes(int row, int column) const {
  return {PQgetvalue(result_.get(), row, column),
          static_cast<size_t>(PQgetlength(result_.get(), row, column))};
}

int64_t Postgres::Rows::Number(int row, int column) const {
  uint64_t number = 0;
  for (const char byte : Bytes(row, column)) {
    number = number << 8 | static_cast<uint8_t>(byte);
  }
  return static_cast<int64_t>(number);
}

absl::Status Postgres::CheckUrl(const std::string& url) {
  PQconninfoOption* const options = PQconninfoParse(url.c_str(), nullptr);
  bool readable = options != nullptr;
  // An @ or a / in the password puts the rest of it in one of these, which
  // libpq's errors quote.
  for (const PQconninfoOption* option = options;
       readable && option->keyword != nullptr; ++option) {
    const std::string_view key = option->keyword;
    const std::string_view value = option->val != nullptr ? option->val : "";
    if (key == "port") {
      readable =
          value.find_first_not_of("0123456789,") == std::string_view::npos;
    }
    if (key == "host" || key == "dbname") {
      readable = !absl::StrContains(value, '@');
    }
  }
  PQconninfoFree(options);
  if (!readable) {
    return absl::InvalidArgumentError(
        "--database must be like postgresql://USER:PASSWORD@HOST:PORT/NAME, "
        "with special characters percent-encoded");
  }
  return absl::OkStatus();
}

Postgres::~Postgres() {
  for (PGconn* connection : idle_) PQfinish(connection);
}

absl::StatusOr<Postgres::Rows> Postgres::Run(
    const std::string& sql, std::initializer_list<Value> values) {
  PGconn* connection = nullptr;
  {
    const auto any_idle = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
      return !idle_.empty();
    };
    absl::MutexLock lock(mutex_, absl::Condition(&any_idle));
    connection = idle_.back();
    idle_.pop_back();
  }
  const absl::Status open =
      IsOpen(connection) ? absl::OkStatus() : Reconnect(connection);
  absl::StatusOr<Rows> rows = open.ok() ? RunOn(connection, sql, values) : open;
  absl::MutexLock lock(mutex_);
  idle_.push_back(connection);
  return rows;
}

absl::Status Postgres::TryConnecting() const {
  PGconn* connection = nullptr;
  absl::Status status = Connect(connection);
  PQfinish(connection);
  return status;
}

absl::Status Postgres::Reconnect(pg_conn*& connection) {
  PQfinish(connection);
  absl::Status status = Connect(connection);
  const bool was_unreachable = unreachable_.exchange(!status.ok());
  if (status.ok()) return status;
  if (!was_unreachable) {
    LogError("database-unreachable", {{"reason", status.message()}});
  }
  return absl::UnavailableError("the database cannot be reached");
}

absl::Status Postgres::Connect(pg_conn*& connection) const {
  // The URL comes last, so that it may set any of the others.
  const char* const keys[] = {"fallback_application_name",
                              "client_encoding",
                              "connect_timeout",
                              "tcp_user_timeout",
                              "keepalives_idle",
                              "keepalives_interval",
                              "dbname",
                              nullptr};
  const char* const values[] = {"lintel", "UTF8", "3",          "10000",
                                "5",      "2",    url_.c_str(), nullptr};
  connection = PQconnectdbParams(keys, values, /*expand_dbname=*/1);
  PQsetNoticeProcessor(connection, [](void*, const char*) {}, nullptr);
  // A reply promises that its batch is on disk, whatever the server's default.
  absl::Status status =
      PQstatus(connection) != CONNECTION_OK
          ? Failure("", PQerrorMessage(connection))
          : RunOn(connection,
                  "SELECT set_config('default_transaction_isolation', "
                  "'read committed', false), CASE WHEN "
                  "current_setting('synchronous_commit') = 'off' THEN "
                  "set_config('synchronous_commit', 'on', false) END",
                  {})
                .status();
  if (!status.ok()) PQfinish(std::exchange(connection, nullptr));
  return status;
}

absl::StatusOr<Postgres::Rows> Postgres::RunOn(
    pg_conn* connection, const std::string& sql,
    std::initializer_list<Value> values) const {
  // PostgreSQL drops a connection that sends a message of 1 GiB.
  constexpr size_t kMostBytes = 1'000'000'000;
  std::vector<const char*> data;
  std::vector<int> sizes;
  size_t total = 0;
  for (const Value& value : values) {
    data.push_back(value.bytes().data());
    sizes.push_back(value.bytes().size());
    total += value.bytes().size();
  }
  if (total > kMostBytes) {
    return absl::ResourceExhaustedError("the database takes less at once");
  }
  const std::vector<int> formats(values.size(), kBinary);
  PQsendQueryParams(connection, sql.c_str(), values.size(), nullptr,
                    data.data(), sizes.data(), formats.data(), kBinary);
  Rows rows(AwaitResult(connection, absl::Now() + patience_));
  const PGresult* const result = rows.result_.get();
  const ExecStatusType outcome = PQresultStatus(result);
  if (PQstatus(connection) == CONNECTION_OK &&
      (outcome == PGRES_TUPLES_OK || outcome == PGRES_COMMAND_OK)) {
    return rows;
  }
  const char* const state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  return Failure(state != nullptr ? state : "", PQerrorMessage(connection));
}

}  // namespace lintel::server
