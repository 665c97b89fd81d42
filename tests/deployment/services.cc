#include "tests/deployment/services.h"

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "absl/time/clock.h"
#include "server/store/postgres.h"

namespace lintel {
namespace {

constexpr char kLintel[] = "clients/cli/lintel";

constexpr char kPoolerSettings[] = R"(
[databases]
* = host=127.0.0.1 port=$0 user=lintel
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $1
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
min_pool_size = 4
server_login_retry = 1
query_wait_timeout = 2
)";

// PostgreSQL refuses to run as root. In a user namespace of its own it is no
// one, and yet may read the programs in root's home.
std::vector<std::string> Unprivileged(std::vector<std::string> words) {
  if (geteuid() == 0) words.insert(words.begin(), {"unshare", "--user"});
  return words;
}

void RunUnprivileged(std::vector<std::string> words) {
  CHECK_EQ(Program(Unprivileged(std::move(words))).Wait(), 0);
}

void AwaitConnections(const std::string& url) {
  Await([&] {
    return Program({"pg_isready", "--quiet", "--dbname", url}).Wait() == 0;
  });
}

}  // namespace

void Await(absl::FunctionRef<bool()> condition) {
  const absl::Time deadline = absl::Now() + absl::Minutes(1);
  while (!condition()) {
    CHECK_LT(absl::Now(), deadline) << "waited in vain";
    absl::SleepFor(absl::Milliseconds(20));
  }
}

// Below the range that the system hands out, so that no connection takes one
// while its server is down.
int FreePort() {
  static int next = 10'000 + getpid() % 200 * 100;
  for (;;) {
    const sockaddr_in address = {.sin_family = AF_INET,
                                 .sin_port = htons(++next),
                                 .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    const int result = bind(probe, reinterpret_cast<const sockaddr*>(&address),
                            sizeof address);
    close(probe);
    if (result == 0) return next;
  }
}

std::string Loopback(int port) { return absl::StrCat("127.0.0.1:", port); }

Program::Program(std::vector<std::string> words) {
  const char* const path = std::getenv("LINTEL_SERVICES");
  CHECK(path != nullptr) << "run this with ./dev test --all";
  words.insert(words.begin(),
               {"/usr/bin/env", absl::StrCat("PATH=", path, ":/usr/bin:/bin")});
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  CHECK_EQ(posix_spawn(&pid_, arguments[0], nullptr, nullptr, arguments.data(),
                       environ),
           0);
}

Program::~Program() {
  if (pid_ == 0) return;
  Signal(SIGKILL);
  Wait();
}

void Program::Signal(int signal) const {
  CHECK_NE(pid_, 0);
  kill(pid_, signal);
}

int Program::Wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return status;
}

PostgresServer& PostgresServer::Shared() {
  static PostgresServer server;
  return server;
}

PostgresServer::PostgresServer(const PostgresServer* primary)
    : folder_(absl::StrCat(::testing::TempDir(), "/postgres", port)) {
  if (primary == nullptr) {
    RunUnprivileged({"initdb", "--no-sync", "--no-instructions",
                     "--username=lintel", "--auth=trust", "--encoding=UTF8",
                     "--no-locale", folder_});
  } else {
    RunUnprivileged({"pg_basebackup", "--no-sync", "--checkpoint=fast",
                     "--write-recovery-conf", "--pgdata", folder_, "--dbname",
                     primary->UrlOf("postgres")});
  }
  Start();
}

std::string PostgresServer::UrlOf(const std::string& database) const {
  return absl::StrCat("postgresql://lintel@", Loopback(port), "/", database);
}

std::string PostgresServer::NewDatabase() {
  const std::string name = absl::StrCat("test", ++databases_);
  RunUnprivileged({"createdb", "--maintenance-db", UrlOf("postgres"), name});
  return UrlOf(name);
}

void PostgresServer::Kill() {
  program_->Signal(SIGQUIT);
  program_->Wait();
}

// With this default, a server that did not ask for durable commits would lose
// some in the crash.
void PostgresServer::Start() {
  program_.emplace(Unprivileged(
      {"postgres", "-D", folder_, "-h", "127.0.0.1", "-p", std::to_string(port),
       "-k", "", "--synchronous_commit=off", "--log_min_messages=panic"}));
  AwaitConnections(UrlOf("postgres"));
}

void PostgresServer::Promote() const {
  RunUnprivileged({"pg_ctl", "promote", "--silent", "--pgdata", folder_});
}

std::string WithHosts(const std::string& url, const std::string& hosts) {
  return absl::StrCat(url.substr(0, url.find('@') + 1), hosts,
                      url.substr(url.rfind('/')));
}

Pooler::Pooler() {
  const std::string file =
      absl::StrCat(::testing::TempDir(), "/pgbouncer", port, ".ini");
  std::ofstream(file) << absl::Substitute(kPoolerSettings,
                                          PostgresServer::Shared().port, port);
  program_.emplace(Unprivileged({"pgbouncer", "--quiet", file}));
  AwaitConnections(
      absl::StrCat("postgresql://lintel@", Loopback(port), "/postgres"));
}

ReplicaProcess::ReplicaProcess(std::string database,
                               std::vector<std::string> flags)
    : database_(std::move(database)), flags_(std::move(flags)) {
  Start();
}

void ReplicaProcess::Start() {
  std::vector<std::string> words = {"prlimit",
                                    "--data=4294967296",
                                    kLintel,
                                    "serve",
                                    "--listen=" + address(),
                                    "--http=" + Loopback(http_port),
                                    "--database=" + database_,
                                    "--log-level=warning"};
  words.insert(words.end(), flags_.begin(), flags_.end());
  program_.emplace(std::move(words));
  Await([this] { return IsReady(); });
}

int ReplicaProcess::Stop(int signal) {
  Signal(signal);
  return program_->Wait();
}

bool ReplicaProcess::IsReady() const {
  return Program({kLintel, "health", "--http", Loopback(http_port)}).Wait() ==
         0;
}

std::string OwnerOf(const std::string& database, const std::string& session) {
  const auto rows =
      server::Postgres(database, 1)
          .Run(
              "SELECT address FROM lintel_sessions s JOIN "
              "lintel_replicas r ON r.id = owner WHERE s.id = $1::text",
              {session});
  return rows.value().size() == 0 ? "" : rows->Bytes(0, 0);
}

}  // namespace lintel
