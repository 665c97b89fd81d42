// usage: overload SLOW_LINTEL SECONDS DATA SMALL TALL_TOWER
//
// Times one session's edits alone, and then beside a session that never
// finishes building, 300 questions at once and 40 calls that their clients keep
// abandoning. All belong to one tenant. It then times deleting the slow session
// and stopping the server, and prints JSON, with times in seconds.

#include <atomic>
#include <csignal>
#include <iostream>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "formats/json/writer.h"
#include "tests/benchmarks/watched_editor.h"
#include "tests/support/server_process.h"

namespace lintel {
namespace {

using client::Client;

constexpr size_t kMaxMemory = 1 << 30;
constexpr char kSlowScene[] =
    R"({"nodes":[{"id":"a","name":"slow","group":{}}]})";

// A session with a viewer, whose build never finishes.
class SlowSession {
 public:
  SlowSession(const Client& client, const std::string& id) {
    CHECK_OK(client.CreateSession(id));
    viewer_ = client.Watch(id, mirror_);
    CHECK_OK(viewer_->Next());
    CHECK_OK(client.Sync(id, kSlowScene));
  }

 private:
  client::Mirror mirror_;
  std::unique_ptr<client::Viewer> viewer_;
};

// Clients that keep the server as busy as they can while this lives.
class Crowd {
 public:
  explicit Crowd(const ServerProcess& server) {
    const Client patient(server.address());
    const auto levels = patient.Query("tall", "Level").value();
    for (size_t i = 0; i < 300; ++i) {
      // The questions differ, so that few are answered from a cache.
      v1::ComputeQuantitiesRequest request;
      request.set_session_id("tall");
      for (size_t k = i % levels.size(); k < levels.size(); ++k) {
        request.mutable_scope()->add_levels(levels[k].id());
      }
      Repeat([=, this] { ++(patient.Ask(request).ok() ? answered : refused); });
    }
    const Client impatient(server.address(), {.timeout = absl::Seconds(1)});
    for (int i = 0; i < 40; ++i) {
      Repeat([=] {
        CHECK(!(i < 8 ? impatient.Build(kSlowScene, v1::FORMAT_GLB).status()
                      : impatient.ImportSession(kSlowScene).status())
                   .ok());
      });
    }
    Repeat([&server, this] {
      for (const char* probe : {"/livez", "/healthz", "/readyz"}) {
        ++(server.Passes(probe) ? probes_passed : probes_failed);
      }
      absl::SleepFor(absl::Milliseconds(100));
    });
  }

  // Waits for the calls that are under way.
  void Stop() {
    stop_.request_stop();
    threads_.clear();
  }

  std::atomic<int> answered = 0;
  std::atomic<int> refused = 0;
  std::atomic<int> probes_passed = 0;
  std::atomic<int> probes_failed = 0;

 private:
  template <typename Call>
  void Repeat(const Call& call) {
    threads_.emplace_back([this, call] {
      while (!stop_.stop_requested()) call();
    });
  }

  std::stop_source stop_;
  std::vector<std::jthread> threads_;
};

// The edits are spaced out, so that a quiet spell does not give most of them.
std::vector<double> TimeEdits(WatchedEditor& editor, double seconds) {
  return Sample(seconds, [&] {
    absl::SleepFor(absl::Milliseconds(10));
    return editor.TimeEdit();
  });
}

std::string Run(absl::Span<char*> arguments) {
  const double seconds = std::stod(arguments[2]);
  ServerProcess server({"--data", arguments[3], "--max-node-seconds=1e6",
                        absl::StrCat("--max-memory=", kMaxMemory)},
                       arguments[1]);
  const Client client(server.address());
  CHECK_OK(client.ImportSession(ReadInput(arguments[5]), "tall"));
  WatchedEditor editor(server.address(), "small", arguments[4],
                       /*ephemeral=*/false);
  JsonWriter json;
  json.Open('{').Field("alone", Quantile(TimeEdits(editor, seconds / 3), 0.5));

  const SlowSession slow(client, "slow");
  Crowd crowd(server);
  const std::vector<double> edits = TimeEdits(editor, seconds);
  crowd.Stop();
  json.Field("median", Quantile(edits, 0.5))
      .Field("p99", Quantile(edits, 0.99));
  json.Field("answered", crowd.answered.load())
      .Field("refused", crowd.refused.load());
  json.Field("probesPassed", crowd.probes_passed.load())
      .Field("probesFailed", crowd.probes_failed.load());
  json.Field("peakBytes", server.PeakBytes()).Field("maxBytes", kMaxMemory);

  const SlowSession last(client, "last");
  json.Field("deletion",
             SecondsFor([&] { CHECK_OK(client.DeleteSession("slow")); }));
  json.Field("stop", SecondsFor([&] { CHECK_EQ(server.Stop(SIGTERM), 0); }));
  return std::string(json.Close('}').text());
}

}  // namespace
}  // namespace lintel

int main(int argc, char** argv) {
  QCHECK_EQ(argc, 6)
      << "usage: overload SLOW_LINTEL SECONDS DATA SMALL TALL_TOWER";
  std::cout << lintel::Run(absl::MakeSpan(argv, argc)) << '\n';
}
