#ifndef LINTEL_SERVER_PROCESS_METRICS_H_
#define LINTEL_SERVER_PROCESS_METRICS_H_

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include "kernel/schedule/engine.h"
#include "kernel/schedule/world.h"

namespace lintel::server {

// What /metrics reports. Thread-safe.
class Metrics {
 public:
  enum class Stream { kWatch, kExport };

  // The values that are measured only when /metrics is requested.
  struct Readings {
    size_t sessions;
    size_t builds_running;
    size_t jobs_running;
    double geometry_bytes;
    size_t resident_bytes;
    size_t replicas;
    bool ready;
  };

  explicit Metrics(const Engine& engine);
  ~Metrics();

  void AddLoadedSessions(int change);
  void AddViewers(int change);
  void CountBatch(size_t edits, bool accepted);
  void CountCommit(std::chrono::nanoseconds time);
  void CountForwarded();
  void CountLostLease();
  void CountPass(const PassReport& pass);
  void CountPublished(std::chrono::nanoseconds since_arrival);
  void CountSent(Stream stream, size_t bytes);

  // Returns every metric in Prometheus's text format.
  std::string Render(const Readings& readings);

 private:
  struct Series;
  std::unique_ptr<Series> series_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_PROCESS_METRICS_H_
