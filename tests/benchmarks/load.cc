// usage: load LINTEL SECONDS DATA SMALL TOWER TALL_TOWER
//
// Loads the server program on loopback with those scenes, for so long in each
// experiment, and prints the figures as JSON. `load serve` is the empty server
// that it is compared with.

#include <grpcpp/grpcpp.h>

#include <atomic>
#include <deque>
#include <iostream>
#include <map>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/blocking_counter.h"
#include "absl/time/clock.h"
#include "clients/cpp/client.h"
#include "formats/json/writer.h"
#include "lintel/v1/service.grpc.pb.h"
#include "tests/benchmarks/common.h"
#include "tests/benchmarks/empty_server.h"
#include "tests/benchmarks/watched_editor.h"
#include "tests/support/server_process.h"
#include "wire/mesh_codec.h"
#include "wire/random_id.h"

namespace lintel {
namespace {

using client::Client;

// An Edit stream that sends its next batch when the last is answered. With no
// moves, its messages are empty.
class Sender final
    : public grpc::ClientBidiReactor<v1::ApplyRequest, v1::ApplyResponse> {
 public:
  Sender(v1::SceneService::Stub& stub, const std::string& session,
         const Moves& moves, const std::atomic<bool>& stop,
         absl::BlockingCounter& running)
      : moves_(moves), stop_(stop), running_(running) {
    request_.set_client_id(RandomId());
    call_.AddMetadata("x-lintel-session", session);
    stub.async()->Edit(&call_, this);
    AddHold();
    Continue();
    StartCall();
  }

  size_t sent() const { return sent_; }

  void OnWriteDone(bool ok) override { OnReadDone(ok); }
  void OnReadDone(bool ok) override {
    CHECK(ok);
    if (--pending_ == 0) Continue();
  }
  void OnDone(const grpc::Status& status) override {
    CHECK(status.ok()) << status.error_message();
    running_.DecrementCount();
  }

 private:
  void Continue() {
    CHECK(!reply_.has_error());
    // Every second batch undoes the first, so the next stream starts afresh.
    if (stop_ && sent_ % 2 == 0) {
      StartWritesDone();
      return RemoveHold();
    }
    pending_ = 2;
    StartRead(&reply_);
    if (moves_.empty()) {
      request_.Clear();
    } else {
      *request_.mutable_edits() = moves_[sent_ % moves_.size()].edits();
      request_.set_sequence(sent_ + 1);
    }
    ++sent_;
    StartWrite(&request_);
  }

  const Moves& moves_;
  const std::atomic<bool>& stop_;
  absl::BlockingCounter& running_;
  grpc::ClientContext call_;
  v1::ApplyRequest request_;
  v1::ApplyResponse reply_;
  size_t sent_ = 0;
  std::atomic<int> pending_ = 0;
};

constexpr int kSessions = 100;
constexpr char kBuilding[] = "building_000000";

double BatchesASecond(const std::string& address, const Moves& moves,
                      double seconds) {
  const auto stub = BareStub(address);
  std::atomic<bool> stop = false;
  absl::BlockingCounter running(kSessions);
  std::deque<Sender> senders;
  const double spent = SecondsFor([&] {
    for (int i = 0; i < kSessions; ++i) {
      senders.emplace_back(*stub, absl::StrCat(i), moves, stop, running);
    }
    absl::SleepFor(absl::Seconds(seconds));
    stop = true;
    running.Wait();
  });
  size_t sent = 0;
  for (const Sender& sender : senders) sent += sender.sent();
  return sent / spent;
}

class Experiments {
 public:
  explicit Experiments(absl::Span<char* const> arguments)
      : seconds_(std::stod(arguments[2])),
        small_(arguments[4]),
        tower_(arguments[5]),
        tall_(arguments[6]),
        empty_({}, arguments[0]),
        server_({absl::StrCat("--data=", arguments[3])}, arguments[1]) {}

  std::string Run() {
    json_.Open('{');
    Latency();
    Snapshot();
    Throughput();
    Fairness();
    return json_.Close('}').text();
  }

 private:
  // The two sides take turns, so that a slow spell of the machine meets both.
  void Latency() {
    const auto idle = BareStub(empty_.address());
    WatchedEditor editor(server_.address(), "tower", tower_,
                         /*ephemeral=*/true);
    std::vector<double> trips;
    std::vector<double> edits;
    Sample(seconds_, [&] {
      for (int i = 0; i < 72; ++i) {
        trips.push_back(TimeEmptyCall(*idle));
      }
      for (int i = 0; i < 72; ++i) edits.push_back(editor.TimeEdit());
      return 0;
    });
    json_.Field("roundTrip", Quantile(trips, 0.5))
        .Field("editToViewer", Quantile(edits, 0.5));
  }

  void Snapshot() {
    client::Mirror mirror;
    const auto viewer = client_.Watch("tower", mirror, {.compress = true});
    v1::SceneUpdate update = viewer->Next().value();
    size_t floats = 0;
    size_t compressed = 0;
    for (v1::Mesh& mesh : *update.mutable_meshes()) {
      // As tightly as they pack, which is 16 bits for an index.
      floats += mesh.positions().size() + mesh.normals().size() +
                mesh.uvs().size() + mesh.indices().size() / 2;
      PackMesh(mesh);
      compressed += mesh.ByteSizeLong();
    }
    json_.Field("packedFloats", floats).Field("compressedMeshes", compressed);
    json_.Field("compressedSnapshot", viewer->bytes_received());
  }

  void Throughput() {
    Moves moves;
    for (int i = 0; i < kSessions; ++i) {
      moves = Import(client_, absl::StrCat(i), small_, /*ephemeral=*/false);
    }
    Moves renames;
    for (const char* name : {"North", "South"}) {
      v1::Node& building =
          *renames.emplace_back().add_edits()->mutable_update()->mutable_node();
      building.set_id(kBuilding);
      building.set_name(name);
    }
    constexpr int kTurns = 5;
    std::map<std::string_view, std::vector<double>> rates;
    const double seconds = 2 * seconds_ / kTurns;
    for (int turn = 0; turn < kTurns; ++turn) {
      rates["emptyMessages"].push_back(
          BatchesASecond(empty_.address(), {}, seconds));
      rates["durableRenames"].push_back(
          BatchesASecond(server_.address(), renames, seconds));
      rates["durableMoves"].push_back(
          BatchesASecond(server_.address(), moves, seconds));
    }
    for (const auto& [name, each] : rates) {
      json_.Field(name, Quantile(each, 0.5));
    }
  }

  // Enabling a building rebuilds all of it.
  double TimeRebuild() {
    v1::ApplyRequest batch;
    batch.set_wait(true);
    v1::Node& building = *batch.add_edits()->mutable_update()->mutable_node();
    building.set_id(kBuilding);
    double seconds = 0;
    for (const bool disabled : {true, false}) {
      building.set_disabled(disabled);
      seconds = SecondsFor(
          [&] { CHECK(client_.Apply("tall", batch).value().has_revision()); });
    }
    return seconds;
  }

  void Fairness() {
    Import(client_, "tall", tall_, /*ephemeral=*/true);
    json_.Field(
        "tallRebuild",
        Quantile(Sample(seconds_ / 2, [&] { return TimeRebuild(); }), 0.5));
    WatchedEditor editor(server_.address(), "small", small_,
                         /*ephemeral=*/false);
    const std::jthread rebuilder([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) TimeRebuild();
    });
    // Spaced out, so that a quiet spell does not give most of the samples.
    const std::vector<double> edits = Sample(3 * seconds_, [&] {
      absl::SleepFor(absl::Milliseconds(10));
      return editor.TimeEdit();
    });
    json_.Field("editBesideRebuilds", Quantile(edits, 0.99));
  }

  const double seconds_;
  const std::string small_;
  const std::string tower_;
  const std::string tall_;
  const ServerProcess empty_;
  const ServerProcess server_;
  const Client client_{server_.address()};
  JsonWriter json_;
};

}  // namespace
}  // namespace lintel

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "serve") lintel::ServeNothing();
  QCHECK_EQ(argc, 7)
      << "usage: load LINTEL SECONDS DATA SMALL TOWER TALL_TOWER";
  std::cout << lintel::Experiments(absl::MakeSpan(argv, argc)).Run() << '\n';
}
