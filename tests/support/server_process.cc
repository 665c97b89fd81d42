#include "tests/support/server_process.h"

#include <fcntl.h>
#include <spawn.h>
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
}

ServerProcess::~ServerProcess() {
  if (pid_ != 0) Stop(SIGKILL);
  close(output_);
}

std::string ServerProcess::address() const {
  return absl::StrCat("127.0.0.1:", port_);
}

size_t ServerProcess::ResidentBytes() const {
  size_t total = 0;
  size_t resident = 0;
  CHECK(std::ifstream(absl::StrCat("/proc/", pid_, "/statm")) >> total >>
        resident);
  return resident * getpagesize();
}

int ServerProcess::Stop(int signal) {
  int status = 0;
  kill(pid_, signal);
  waitpid(std::exchange(pid_, 0), &status, 0);
  return status;
}

}  // namespace lintel
