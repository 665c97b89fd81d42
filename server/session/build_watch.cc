#include "server/session/build_watch.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "kernel/geometry/work.h"

namespace lintel::server {
namespace {

constexpr int kFatalSignals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};

std::atomic<BuildWatch*> active_watch = nullptr;
struct sigaction earlier_actions[NSIG];

// Lets the handler run even after a stack overflow.
class SignalStack {
 public:
  SignalStack() {
    const stack_t stack = {.ss_sp = memory_.data(), .ss_size = memory_.size()};
    sigaltstack(&stack, &earlier_);
  }
  ~SignalStack() { sigaltstack(&earlier_, nullptr); }

 private:
  std::vector<char> memory_ = std::vector<char>(64 << 10);
  stack_t earlier_ = {};
};

}  // namespace

absl::StatusOr<std::unique_ptr<BuildWatch>> BuildWatch::Start(
    const std::filesystem::path& file) {
  if (file.empty()) return std::unique_ptr<BuildWatch>(new BuildWatch(-1));
  const int descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) {
    return absl::ErrnoToStatus(errno, "cannot open " + file.string());
  }
  std::unique_ptr<BuildWatch> watch(new BuildWatch(descriptor));
  watch->ReadCulprits();
  active_watch = watch.get();
  struct sigaction action = {};
  action.sa_handler = OnFatalSignal;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : kFatalSignals) {
    sigaction(signal, &action, &earlier_actions[signal]);
  }
  return watch;
}

BuildWatch::~BuildWatch() {
  if (file_ < 0) return;
  for (const int signal : kFatalSignals) {
    sigaction(signal, &earlier_actions[signal], nullptr);
  }
  close(file_);
}

// Reads the sessions that the last process blamed, and blanks every line. That
// also allocates the file, so a full disk cannot stop a later write.
void BuildWatch::ReadCulprits() {
  for (const Slot& slot : slots_) {
    Line line = {};
    if (pread(file_, line.data(), kLineBytes - 1,
              (&slot - slots_.data()) * kLineBytes) > 0 &&
        line[0] != '\0') {
      const std::pair<std::string, std::string> names =
          absl::StrSplit(line.data(), '/');
      culprits_.push_back({names.first, names.second});
    }
    Write(slot, {});
  }
}

void BuildWatch::Run(const SessionKey& key, absl::FunctionRef<void()> build) {
  static thread_local const SignalStack stack;

  Line line = {};
  absl::StrCat(key.tenant, "/", key.id).copy(line.data(), kLineBytes - 1);
  Slot* slot = nullptr;
  {
    absl::MutexLock lock(mutex_);
    slot = &*absl::c_find_if(
        slots_, [](const Slot& each) { return each.line == nullptr; });
    slot->stop = Work::bounds().stop;
    slot->start = absl::Now();
    slot->line = &line;
  }
  build();
  absl::MutexLock lock(mutex_);
  Unblame(*slot);
  slot->line = nullptr;
}

void BuildWatch::BlameBuildsOlderThan(absl::Duration age) {
  absl::MutexLock lock(mutex_);
  if (is_exiting_) return;
  for (Slot& slot : slots_) {
    if (slot.line != nullptr && absl::Now() - slot.start > age &&
        !std::exchange(slot.blamed, true)) {
      Write(slot, *slot.line);
    }
  }
}

void BuildWatch::ClearBlame() {
  absl::MutexLock lock(mutex_);
  is_exiting_ = true;
  for (Slot& slot : slots_) Unblame(slot);
}

size_t BuildWatch::running() const {
  return absl::c_count_if(
      slots_, [](const Slot& slot) { return slot.line != nullptr; });
}

void BuildWatch::OnFatalSignal(int signal) {
  const BuildWatch& watch = *active_watch;
  for (const Slot& slot : watch.slots_) {
    const Line* line = slot.line;
    if (line == nullptr) continue;
    watch.Write(slot, slot.stop == Work::bounds().stop ? *line : Line{});
  }
  sigaction(signal, &earlier_actions[signal], nullptr);
  raise(signal);
}

// The line must survive a crash of the process, not of the machine, so it needs
// no sync. If the write fails, the worst result is one more crash.
void BuildWatch::Write(const Slot& slot, const Line& line) const {
  [[maybe_unused]] const ssize_t written = pwrite(
      file_, line.data(), kLineBytes, (&slot - slots_.data()) * kLineBytes);
}

void BuildWatch::Unblame(Slot& slot) {
  if (std::exchange(slot.blamed, false)) Write(slot, {});
}

}  // namespace lintel::server
