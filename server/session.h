#ifndef LINTEL_SERVER_SESSION_H_
#define LINTEL_SERVER_SESSION_H_

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "kernel/scene/transaction.h"
#include "kernel/schedule/workers.h"
#include "kernel/schedule/world.h"
#include "lintel/v1/service.pb.h"
#include "server/feed.h"
#include "server/metrics.h"

namespace lintel::server {

// What all sessions share. It must outlive them.
struct Runtime {
  const Engine& engine;
  Workers& workers;
  Metrics& metrics;
};

// One live scene. It has no thread of its own: while there is work it takes
// turns on the workers, one at a time. A turn validates and answers every
// waiting batch, runs one pass for them all, publishes, and serves the waiting
// readers. Thread-safe; no method but Build blocks.
class Session : public std::enable_shared_from_this<Session> {
 public:
  // These are called on a worker, and must not block.
  using Reply = absl::AnyInvocable<void(absl::StatusOr<v1::ApplyResponse>) &&>;
  using Reader = absl::AnyInvocable<void(const World&, uint64_t revision) &&>;

  Session(const Runtime& runtime, std::string id, Scene scene);

  // Runs the first pass, and adds its diagnostics to `warnings`. Call it once,
  // on a worker, before the session is shared.
  void Build(Diagnostics& warnings);

  // Batches are answered in the order of these calls.
  void Apply(std::shared_ptr<const Batch> batch, Reply reply)
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Calls `reader` once every batch given so far has been built and published.
  void Read(Reader reader) ABSL_LOCKS_EXCLUDED(mutex_);

  // Ends the viewers' streams with `why`, and fails later batches with it.
  void Close(const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_);

  const std::string& id() const { return id_; }
  const std::shared_ptr<Feed>& feed() const { return feed_; }
  v1::Session Describe() const;

 private:
  struct Pending {
    std::shared_ptr<const Batch> batch;
    Reply reply;
    std::chrono::steady_clock::time_point arrival;
  };

  void ScheduleTurn() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void TakeTurn() ABSL_LOCKS_EXCLUDED(mutex_);
  void Commit(std::vector<Pending>& batches);
  void RunPass();

  const Runtime runtime_;
  const std::string id_;
  const absl::Time create_time_;
  const std::shared_ptr<Feed> feed_;

  // Written only in a turn.
  World world_;
  std::atomic<uint64_t> revision_ = 0;
  std::atomic<size_t> node_count_ = 0;

  absl::Mutex mutex_;
  std::vector<Pending> batches_ ABSL_GUARDED_BY(mutex_);
  std::vector<Reader> readers_ ABSL_GUARDED_BY(mutex_);
  bool has_turn_ ABSL_GUARDED_BY(mutex_) = false;
  absl::Status closed_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_H_
