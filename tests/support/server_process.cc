#include "tests/support/server_process.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"

namespace lintel {

ServerProcess::ServerProcess(std::vector<std::string> flags,
                             const std::string& program) {
  flags.insert(flags.begin(), {program, "serve", "--listen=127.0.0.1:0",
                               "--http=127.0.0.1:0", "--log-level=warning"});
  std::vector<char*> arguments(flags.size() + 1);
  for (size_t i = 0; i < flags.size(); ++i) arguments[i] = flags[i].data();
  int ends[2];
  CHECK_EQ(pipe2(ends, O_CLOEXEC), 0);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  CHECK_EQ(posix_spawn(&pid_, program.c_str(), &actions, nullptr,
                       arguments.data(), environ),
           0);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  output_ = ends[0];
  std::string line;
  for (char c = 0; c != '\n'; line += c) {
    CHECK_EQ(read(output_, &c, 1), 1) << "the server did not start";
  }
  port_ = std::stoi(line.substr(line.find(':') + 1));
  http_port_ = std::stoi(line.substr(line.rfind(':') + 1));
}

ServerProcess::~ServerProcess() {
  if (pid_ != 0) Stop(SIGKILL);
  close(output_);
}

std::string ServerProcess::address() const {
  return absl::StrCat("127.0.0.1:", port_);
}

size_t ServerProcess::BytesIn(const std::string& field) const {
  std::ifstream status(absl::StrCat("/proc/", pid_, "/status"));
  for (std::string word; word != field;) CHECK(status >> word);
  size_t kibibytes = 0;
  CHECK(status >> kibibytes);
  return kibibytes << 10;
}

bool ServerProcess::Passes(const std::string& probe) const {
  const sockaddr_in address = {
      AF_INET, htons(http_port_), {htonl(INADDR_LOOPBACK)}};
  const timeval patience = {.tv_sec = 1};
  const std::string request =
      "GET " + probe + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
  std::string reply(12, ' ');
  const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  if (connect(connection, reinterpret_cast<const sockaddr*>(&address),
              sizeof address) == 0) {
    send(connection, request.data(), request.size(), MSG_NOSIGNAL);
    recv(connection, reply.data(), reply.size(), MSG_WAITALL);
  }
  close(connection);
  return reply == "HTTP/1.1 200";
}

int ServerProcess::Stop(int signal) {
  int status = 0;
  kill(pid_, signal);
  waitpid(std::exchange(pid_, 0), &status, 0);
  return status;
}

}  // namespace lintel
