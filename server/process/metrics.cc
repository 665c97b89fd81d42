#include "server/process/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <vector>

namespace lintel::server {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Gauge;
using prometheus::Histogram;

double Seconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double>(time).count();
}

}  // namespace

struct Metrics::Series {
  Family<Counter>& Counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }
  Gauge& OneGauge(const char* name, const char* help) {
    return prometheus::BuildGauge()
        .Name(name)
        .Help(help)
        .Register(registry)
        .Add({});
  }
  Histogram& Times(const char* name, const char* help) {
    return prometheus::BuildHistogram()
        .Name(name)
        .Help(help)
        .Register(registry)
        .Add({},
             Histogram::BucketBoundaries{1e-4, 2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3,
                                         0.01, 0.025, 0.05, 0.1, 0.25, 1, 5});
  }

  prometheus::Registry registry;
  Gauge& sessions = OneGauge("lintel_sessions", "Sessions, in memory or not.");
  Gauge& loaded = OneGauge("lintel_loaded_sessions", "Sessions in memory.");
  Gauge& builds = OneGauge("lintel_builds_running", "Passes under way.");
  Gauge& jobs = OneGauge("lintel_jobs_running",
                         "Builds, exports and questions under way.");
  Gauge& geometry =
      OneGauge("lintel_geometry_bytes", "Built geometry in memory.");
  Gauge& memory = OneGauge("process_resident_memory_bytes", "Resident memory.");
  Gauge& viewers = OneGauge("lintel_viewers", "Open Watch streams.");
  Gauge& ready = OneGauge("lintel_ready", "Whether /readyz passes.");
  Gauge& replicas =
      OneGauge("lintel_replicas", "Replicas on this one's database.");
  Counter& forwarded = Counters("lintel_forwarded_calls_total",
                                "Calls passed on to another replica.")
                           .Add({});
  Counter& lost_leases = Counters("lintel_lost_leases_total",
                                  "Times that this replica was expelled.")
                             .Add({});
  Counter& edits =
      Counters("lintel_edits_total", "Edits in accepted batches.").Add({});

  Family<Counter>& batches = Counters("lintel_batches_total", "Edit batches.");
  Counter& accepted = batches.Add({{"result", "accepted"}});
  Counter& refused = batches.Add({{"result", "refused"}});

  Family<Counter>& sent =
      Counters("lintel_sent_bytes_total", "Bytes of streamed messages.");
  Counter& watch_bytes = sent.Add({{"rpc", "Watch"}});
  Counter& export_bytes = sent.Add({{"rpc", "Export"}});

  Histogram& latency = Times(
      "lintel_edit_to_publish_seconds",
      "From the arrival of a batch until viewers are offered its result.");
  Histogram& commits =
      Times("lintel_commit_seconds", "Commits to the store, with their sync.");

  // Both are indexed by system, in the engine's order.
  std::vector<Counter*> system_seconds;
  std::vector<Counter*> nodes_rebuilt;
};

Metrics::Metrics(const Engine& engine) : series_(std::make_unique<Series>()) {
  Family<Counter>& seconds =
      series_->Counters("lintel_system_seconds_total", "Time in each system.");
  Family<Counter>& nodes = series_->Counters(
      "lintel_nodes_rebuilt_total", "Nodes that each system has built.");
  for (const System& system : engine.systems) {
    const prometheus::Labels labels = {{"system", system.card().name}};
    series_->system_seconds.push_back(&seconds.Add(labels));
    series_->nodes_rebuilt.push_back(&nodes.Add(labels));
  }
}

Metrics::~Metrics() = default;

void Metrics::AddLoadedSessions(int change) {
  series_->loaded.Increment(change);
}

void Metrics::AddViewers(int change) { series_->viewers.Increment(change); }

void Metrics::CountBatch(size_t edits, bool accepted) {
  (accepted ? series_->accepted : series_->refused).Increment();
  if (accepted) series_->edits.Increment(edits);
}

void Metrics::CountCommit(std::chrono::nanoseconds time) {
  series_->commits.Observe(Seconds(time));
}

void Metrics::CountForwarded() { series_->forwarded.Increment(); }

void Metrics::CountLostLease() { series_->lost_leases.Increment(); }

void Metrics::CountPass(const PassReport& pass) {
  for (size_t i = 0; i < pass.work.size(); ++i) {
    if (pass.work[i].nodes == 0) continue;
    series_->system_seconds[i]->Increment(Seconds(pass.work[i].time));
    series_->nodes_rebuilt[i]->Increment(pass.work[i].nodes);
  }
}

void Metrics::CountPublished(std::chrono::nanoseconds since_arrival) {
  series_->latency.Observe(Seconds(since_arrival));
}

void Metrics::CountSent(Stream stream, size_t bytes) {
  (stream == Stream::kWatch ? series_->watch_bytes : series_->export_bytes)
      .Increment(bytes);
}

std::string Metrics::Render(const Readings& readings) {
  series_->sessions.Set(readings.sessions);
  series_->builds.Set(readings.builds_running);
  series_->jobs.Set(readings.jobs_running);
  series_->geometry.Set(readings.geometry_bytes);
  series_->memory.Set(readings.resident_bytes);
  series_->replicas.Set(readings.replicas);
  series_->ready.Set(readings.ready ? 1 : 0);
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

}  // namespace lintel::server
