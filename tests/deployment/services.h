#ifndef LINTEL_TESTS_DEPLOYMENT_SERVICES_H_
#define LINTEL_TESTS_DEPLOYMENT_SERVICES_H_

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"

// Real programs on free loopback ports. Each is killed when it is destroyed.

namespace lintel {

// Tries until it holds. After a minute, the test ends.
void Await(absl::FunctionRef<bool()> condition);

int FreePort();
std::string Loopback(int port);

// A program of the build, or one on the path in LINTEL_SERVICES. As for `env`,
// variables may come before it.
class Program {
 public:
  explicit Program(std::vector<std::string> words);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  void Signal(int signal) const;
  // Returns its status as waitpid gives it.
  int Wait();

 private:
  pid_t pid_ = 0;
};

class PostgresServer {
 public:
  // One for all the tests of a program.
  static PostgresServer& Shared();

  // Starts a read-only standby of `primary`, or a new server if that is null.
  explicit PostgresServer(const PostgresServer* primary = nullptr);
  ~PostgresServer() { Kill(); }

  // Returns its URL.
  std::string NewDatabase();
  // As by a crash: it writes nothing more, and must recover from its log.
  void Kill();
  void Start();
  // Makes a standby into a primary.
  void Promote() const;

  const int port = FreePort();

 private:
  std::string UrlOf(const std::string& database) const;

  const std::string folder_;
  int databases_ = 0;
  std::optional<Program> program_;
};

// Returns a database's URL with other hosts in place of its own.
std::string WithHosts(const std::string& url, const std::string& hosts);

// PgBouncer in transaction mode before the shared server. It gives transactions
// to its connections in turn, so one rarely gets the same as the last.
class Pooler {
 public:
  // Returns once it accepts connections.
  Pooler();

  const int port = FreePort();

 private:
  std::optional<Program> program_;
};

// `lintel serve` with at most 4 GiB, which keeps its ports over restarts.
class ReplicaProcess {
 public:
  explicit ReplicaProcess(std::string database,
                          std::vector<std::string> flags = {});

  // Returns once it is ready.
  void Start();
  int Stop(int signal);
  void Signal(int signal) const { program_->Signal(signal); }
  bool IsReady() const;
  std::string address() const { return Loopback(grpc_port); }

  const int grpc_port = FreePort();
  const int http_port = FreePort();

 private:
  const std::string database_;
  const std::vector<std::string> flags_;
  std::optional<Program> program_;
};

// The address of the replica that owns a session; empty if none does.
std::string OwnerOf(const std::string& database, const std::string& session);

}  // namespace lintel

#endif  // LINTEL_TESTS_DEPLOYMENT_SERVICES_H_
