#include "server/store/postgres.h"

#include <libpq-fe.h>
#include <poll.h>
#include <sys/socket.h>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/time/clock.h"
#include "server/process/log.h"

namespace lintel::server {
namespace {

constexpr uint32_t kByteaType = 17;
constexpr uint32_t kInt8Type = 20;
constexpr uint32_t kTextType = 25;
constexpr int kBinary = 1;
// PostgreSQL drops a connection that sends a message of 1 GiB.
constexpr size_t kMostBytes = 1'000'000'000;

void AppendBigEndian(uint64_t number, int size, std::string& bytes) {
  for (int i = size - 1; i >= 0; --i) {
    bytes += static_cast<char>(number >> 8 * i);
  }
}

// A pooler may give each transaction another connection to the server, so every
// transaction makes its own settings. The second statement keeps the promise of
// a reply, that its batch is on disk, whatever the server's default is.
constexpr const char* kBeginning[] = {
    "BEGIN ISOLATION LEVEL READ COMMITTED",
    "SELECT set_config('synchronous_commit', 'on', true) "
    "WHERE current_setting('synchronous_commit') = 'off'"};

std::string_view FirstLine(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

// Returns the reasons in libpq's error for a failed connection. It has a line
// for each host that was tried, and indented lines of advice.
std::string ReasonsIn(std::string_view error) {
  std::vector<std::string_view> lines =
      absl::StrSplit(error, '\n', absl::SkipEmpty());
  std::erase_if(lines, [](std::string_view line) { return line[0] == '\t'; });
  return absl::StrJoin(lines, "; ");
}

// Returns the error that clients get for an SQLSTATE. The text that came with
// it is left out, since libpq's and a pooler's name hosts and users.
absl::Status ErrorOfState(std::string_view state) {
  const std::string text = absl::StrCat(
      "the database failed", state.empty() ? "" : " with SQLSTATE ", state);
  if (state == "53100") {
    return absl::ResourceExhaustedError("the database's disk is full");
  }
  if (state == "XX001" || state == "XX002") return absl::DataLossError(text);
  // Class 22 is bad data, such as text with a NUL in it.
  if (state.starts_with("22")) {
    return absl::InvalidArgumentError(
        absl::StrCat("the database refused a value, with SQLSTATE ", state));
  }
  return absl::UnavailableError(text);
}

bool Succeeded(const PGresult* result) {
  const ExecStatusType outcome = PQresultStatus(result);
  return outcome == PGRES_TUPLES_OK || outcome == PGRES_COMMAND_OK;
}

// True if the connection is usable. It reads twice, since one that the server
// has closed gives a last error message before the end of the stream.
bool IsOpen(PGconn* connection) {
  for (int reads = 0; reads < 2; ++reads) {
    if (PQconsumeInput(connection) == 0) return false;
  }
  return PQstatus(connection) == CONNECTION_OK;
}

// Returns libpq's next result. A server that hangs while its machine still
// answers trips none of TCP's timeouts, so at the deadline this closes the
// socket, which makes libpq fail as for any lost connection.
PGresult* AwaitResult(PGconn* connection, absl::Time deadline) {
  while (PQisBusy(connection) == 1) {
    pollfd socket = {PQsocket(connection), POLLIN};
    const int64_t left = absl::ToInt64Milliseconds(deadline - absl::Now());
    if (poll(&socket, 1, std::max<int64_t>(left, 0)) == 0) {
      shutdown(socket.fd, SHUT_RDWR);
    }
    if (PQconsumeInput(connection) == 0) break;
  }
  return PQgetResult(connection);
}

// Returns the result of the next statement of a pipeline. libpq follows each
// such result with a null, which this takes too unless the statement failed.
PGresult* AwaitStatement(PGconn* connection, absl::Time deadline) {
  PGresult* const result = AwaitResult(connection, deadline);
  if (Succeeded(result)) PQclear(AwaitResult(connection, deadline));
  return result;
}

void SendStatement(PGconn* connection, const char* sql,
                   std::initializer_list<Postgres::Value> values = {}) {
  std::vector<const char*> data;
  std::vector<int> sizes;
  for (const Postgres::Value& value : values) {
    data.push_back(value.bytes().data());
    sizes.push_back(value.bytes().size());
  }
  const std::vector<int> formats(values.size(), kBinary);
  PQsendQueryParams(connection, sql, values.size(), nullptr, data.data(),
                    sizes.data(), formats.data(), kBinary);
}

// Sends a whole transaction at once, so the server never waits in the middle of
// it. Its statements are unnamed, and leave nothing behind on the connection.
void SendTransaction(PGconn* connection, const std::string& sql,
                     std::initializer_list<Postgres::Value> values) {
  for (const char* setting : kBeginning) SendStatement(connection, setting);
  SendStatement(connection, sql.c_str(), values);
  SendStatement(connection, "COMMIT");
  PQpipelineSync(connection);
}

// Reads the answers to SendTransaction. Returns the result of the first
// statement that failed, or else that of the caller's own.
PGresult* AwaitTransaction(PGconn* connection, absl::Time deadline) {
  PGresult* result = nullptr;
  for (size_t i = 0; i <= std::size(kBeginning); ++i) {
    PQclear(std::exchange(result, AwaitStatement(connection, deadline)));
    if (!Succeeded(result)) return result;
  }
  PGresult* const commit = AwaitStatement(connection, deadline);
  if (!Succeeded(commit)) {
    PQclear(result);
    return commit;
  }
  PQclear(commit);
  // The last result only marks the end of the pipeline.
  PQclear(AwaitResult(connection, deadline));
  return result;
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
  size_t total = 0;
  for (const Value& value : values) total += value.bytes().size();
  if (total > kMostBytes) {
    return absl::ResourceExhaustedError("the database takes less at once");
  }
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
  // A failure leaves the transaction open. It may also mean that the server is
  // no longer the primary, which only a new connection looks for.
  if (!rows.ok()) PQfinish(std::exchange(connection, nullptr));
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
  if (status.ok()) return status;
  LogOnce("database-unreachable", status.message());
  return absl::UnavailableError("the database cannot be reached");
}

absl::Status Postgres::Connect(pg_conn*& connection) const {
  // The URL may change the settings before it, but not the last one. That makes
  // libpq pass over any standby among the URL's hosts.
  const char* const keys[] = {"fallback_application_name",
                              "client_encoding",
                              "connect_timeout",
                              "tcp_user_timeout",
                              "keepalives_idle",
                              "keepalives_interval",
                              "dbname",
                              "target_session_attrs",
                              nullptr};
  const char* const values[] = {"lintel",     "UTF8",       "3",
                                "10000",      "5",          "2",
                                url_.c_str(), "read-write", nullptr};
  connection = PQconnectdbParams(keys, values, /*expand_dbname=*/1);
  PQsetNoticeProcessor(connection, [](void*, const char*) {}, nullptr);
  if (PQstatus(connection) == CONNECTION_OK &&
      PQenterPipelineMode(connection) == 1) {
    return absl::OkStatus();
  }
  absl::Status status = absl::UnavailableError(absl::StrCat(
      "the database failed: ", ReasonsIn(PQerrorMessage(connection))));
  PQfinish(std::exchange(connection, nullptr));
  return status;
}

absl::StatusOr<Postgres::Rows> Postgres::RunOn(
    pg_conn* connection, const std::string& sql,
    std::initializer_list<Value> values) {
  SendTransaction(connection, sql, values);
  Rows rows(AwaitTransaction(connection, absl::Now() + patience_));
  const PGresult* const result = rows.result_.get();
  if (Succeeded(result)) {
    failing_ = false;
    return rows;
  }
  absl::Status error = ErrorOfState(
      absl::NullSafeStringView(PQresultErrorField(result, PG_DIAG_SQLSTATE)));
  if (!absl::IsInvalidArgument(error)) {
    LogOnce("database-failed", FirstLine(PQerrorMessage(connection)));
  }
  return error;
}

void Postgres::LogOnce(std::string_view event, std::string_view reason) {
  if (!failing_.exchange(true)) LogError(event, {{"reason", reason}});
}

}  // namespace lintel::server
