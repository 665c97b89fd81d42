#ifndef LINTEL_SERVER_SESSION_BUILD_WATCH_H_
#define LINTEL_SERVER_SESSION_BUILD_WATCH_H_

#include <array>
#include <atomic>
#include <filesystem>
#include <memory>
#include <stop_token>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "server/session/task_pool.h"
#include "server/store/store.h"

namespace lintel::server {

// Records in a file which sessions' builds crashed the process, so that the
// next start knows them.
//
// A build is blamed for a fault or an abort on a thread that is working for it.
// A kill cannot be caught, and has many causes, so it is laid only on builds
// that were blamed in advance. Thread-safe; have one at a time.
class BuildWatch {
 public:
  // With an empty `file` it only counts builds.
  static absl::StatusOr<std::unique_ptr<BuildWatch>> Start(
      const std::filesystem::path& file);
  ~BuildWatch();

  // Returns the sessions that the last process to use the file blamed.
  const std::vector<SessionKey>& culprits() const { return culprits_; }

  // Runs `build`, and blames session `key` if it crashes the process. Call it
  // on the task pool, within a Work that has a stop token of its own.
  void Run(const SessionKey& key, absl::FunctionRef<void()> build)
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Blames in advance the builds that have run longer than `age`, in case the
  // process is killed. A build that ends is cleared.
  void BlameBuildsOlderThan(absl::Duration age) ABSL_LOCKS_EXCLUDED(mutex_);
  // Clears all advance blame and allows no more, for an exit that no build
  // caused.
  void ClearBlame() ABSL_LOCKS_EXCLUDED(mutex_);

  size_t running() const;

 private:
  // The file has a line of this size for each slot.
  static constexpr size_t kLineBytes = 512;
  using Line = std::array<char, kLineBytes>;

  struct Slot {
    // The build's "tenant/id", or null while the slot is free. The signal
    // handler reads it without the lock.
    std::atomic<const Line*> line = nullptr;
    // Every thread that works for the build has this token in its Work.
    std::stop_token stop;
    absl::Time start;
    bool blamed = false;
  };

  explicit BuildWatch(int file) : file_(file) {}

  static void OnFatalSignal(int signal);
  void ReadCulprits();
  void Write(const Slot& slot, const Line& line) const;
  void Unblame(Slot& slot) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const int file_;
  std::vector<SessionKey> culprits_;

  absl::Mutex mutex_;
  std::array<Slot, TaskPool::kMaxThreads> slots_;
  bool is_exiting_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_BUILD_WATCH_H_
