#include "clients/cli/batch/processes.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <new>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace lintel::cli {
namespace {

// A child's exit status. With kSucceeded it has written its result to its pipe,
// and with kGaveError its error message. kCutOff means that the parent is gone.
enum Exit { kSucceeded = 0, kGaveError = 70, kOutOfMemory, kCutOff };

bool WriteAll(int pipe, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(pipe, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    text.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

}  // namespace

Processes::~Processes() {
  for (Child& child : children_) {
    kill(child.id, SIGKILL);
    Reap(std::move(child)).IgnoreError();
  }
}

absl::Status Processes::Start(size_t tag, Task task) {
  int ends[2];
  if (pipe(ends) != 0) {
    return absl::ErrnoToStatus(errno, "cannot start a worker");
  }
  const pid_t parent = getpid();
  const pid_t id = fork();
  if (id == 0) RunChild(task, ends[1], parent);
  const int error = errno;
  close(ends[1]);
  if (id < 0) {
    close(ends[0]);
    return absl::ErrnoToStatus(error, "cannot start a worker");
  }
  children_.push_back({tag, id, ends[0], std::chrono::steady_clock::now()});
  return absl::OkStatus();
}

void Processes::RunChild(Task task, int pipe, pid_t parent) const {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(kCutOff);
  const auto bytes = static_cast<rlim_t>(std::min(memory_, 1e18));
  for (const auto& [resource, most] :
       {std::pair(RLIMIT_DATA, bytes), {RLIMIT_CORE, 0}}) {
    const rlimit limit = {most, most};
    setrlimit(resource, &limit);
  }
  std::set_new_handler([] { _exit(kOutOfMemory); });
  const absl::StatusOr<std::string> result = task();
  if (!WriteAll(pipe, result.ok() ? *result : result.status().message())) {
    _exit(kCutOff);
  }
  _exit(result.ok() ? kSucceeded : kGaveError);
}

std::pair<size_t, absl::StatusOr<std::string>> Processes::Await() {
  for (;;) {
    const absl::Duration wait = EnforceTimeout();
    std::vector<pollfd> pipes;
    pipes.reserve(children_.size());
    for (const Child& child : children_) pipes.push_back({child.pipe, POLLIN});
    poll(pipes.data(), pipes.size(), absl::ToInt64Milliseconds(wait) + 1);
    for (size_t i = 0; i < pipes.size(); ++i) {
      if (pipes[i].revents == 0) continue;
      char block[1 << 16];
      const ssize_t count = read(pipes[i].fd, block, sizeof block);
      if (count > 0) children_[i].received.append(block, count);
      if (count != 0) continue;
      Child ended = std::move(children_[i]);
      children_.erase(children_.begin() + i);
      const size_t tag = ended.tag;
      return {tag, Reap(std::move(ended))};
    }
  }
}

absl::Duration Processes::EnforceTimeout() {
  absl::Duration least = absl::Hours(1);
  for (Child& child : children_) {
    const absl::Duration left =
        timeout_ -
        absl::FromChrono(std::chrono::steady_clock::now() - child.start);
    if (left > absl::ZeroDuration()) {
      least = std::min(least, left);
    } else if (!std::exchange(child.timed_out, true)) {
      kill(child.id, SIGKILL);
    }
  }
  return least;
}

absl::StatusOr<std::string> Processes::Reap(Child child) const {
  close(child.pipe);
  int status = 0;
  while (waitpid(child.id, &status, 0) < 0 && errno == EINTR) {
  }
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  if (code == kSucceeded) return std::move(child.received);
  if (code == kGaveError) return absl::UnknownError(child.received);
  if (code == kOutOfMemory) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "it needs more than %.0f MB; raise --memory", memory_ / 1e6));
  }
  if (child.timed_out) {
    return absl::DeadlineExceededError(absl::StrCat(
        "it took over ", absl::FormatDuration(timeout_), "; raise --timeout"));
  }
  return absl::InternalError(
      WIFSIGNALED(status)
          ? absl::StrCat("its worker died: ", strsignal(WTERMSIG(status)))
          : absl::StrCat("its worker exited with the status ", code));
}

}  // namespace lintel::cli
