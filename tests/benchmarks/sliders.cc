// usage: sliders LINTEL SECONDS DATA SCENE
//
// Moves the slider of each of a scene's parameters, in a stored session of the
// server program on loopback, and prints the times as JSON, in seconds.
// `sliders serve` is the empty server that they are compared with.

#include <iostream>
#include <map>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "clients/cpp/client.h"
#include "formats/json/writer.h"
#include "tests/benchmarks/common.h"
#include "tests/benchmarks/empty_server.h"
#include "tests/benchmarks/watched_editor.h"
#include "tests/support/server_process.h"

namespace lintel {
namespace {

constexpr char kSession[] = "house";
constexpr int kStepsASecond = 60;

// Goes step by step from one end of a parameter's range to the other, and back.
class Slider {
 public:
  Slider(std::string name, const v1::Parameter& parameter)
      : name_(std::move(name)), parameter_(parameter) {}

  v1::ApplyRequest NextStep() {
    const int steps =
        std::lround((parameter_.max() - parameter_.min()) / parameter_.step());
    const int from_top = std::abs(taken_++ % (2 * steps) - steps);
    v1::ApplyRequest batch;
    (*batch.add_edits()->mutable_set_parameters()->mutable_values())[name_] =
        std::lerp(parameter_.max(), parameter_.min(), 1.0 * from_top / steps);
    return batch;
  }

 private:
  const std::string name_;
  const v1::Parameter parameter_;
  int taken_ = 0;
};

class Experiments {
 public:
  explicit Experiments(absl::Span<char* const> arguments)
      : seconds_(std::stod(arguments[2])),
        empty_({}, arguments[0]),
        server_({absl::StrCat("--data=", arguments[3])}, arguments[1]) {
    CHECK_OK(client_.ImportSession(ReadInput(arguments[4]), kSession));
    viewer_ = client::Client(server_.address()).Watch(kSession, mirror_);
  }

  std::string Run() {
    const v1::SceneUpdate snapshot = viewer_->Next().value();
    const auto& by_name = snapshot.parameters().by_name();
    json_.Open('{');
    for (const auto& [name, parameter] :
         std::map<std::string, v1::Parameter>(by_name.begin(), by_name.end())) {
      Slider slider(name, parameter);
      json_.Key(name).Open('{');
      Step(slider);
      Drag(slider);
      json_.Close('}');
    }
    return json_.Close('}').text();
  }

 private:
  // Times single steps, from the sending to the mirror. Empty calls take turns
  // with them, so that a slow spell of the machine meets both.
  void Step(Slider& slider) {
    const auto idle = BareStub(empty_.address());
    std::vector<double> trips;
    const std::vector<double> steps = Sample(seconds_, [&] {
      for (int i = 0; i < 10; ++i) trips.push_back(TimeEmptyCall(*idle));
      return SecondsFor([&] {
        CHECK(
            client_.Apply(kSession, slider.NextStep()).value().has_revision());
        CHECK_GT(viewer_->Next().value().meshes_size(), 0);
      });
    });
    json_.Field("roundTrip", Quantile(trips, 0.5))
        .Field("step", Quantile(steps, 0.5));
  }

  // Sends steps by the clock, without waiting for their replies. A step's lag
  // is the time from when it was due until the mirror has it, or a later one.
  void Drag(Slider& slider) {
    const size_t steps = std::ceil(seconds_ * kStepsASecond);
    const absl::Time start = absl::Now();
    const auto due = [&](size_t step) {
      return start + absl::Seconds(step + 1) / kStepsASecond;
    };
    const auto stream = client_.Edit(kSession);
    const std::jthread sender([&] {
      for (size_t i = 0; i < steps; ++i) {
        absl::SleepFor(due(i) - absl::Now());
        CHECK_OK(stream->Send(slider.NextStep()));
      }
    });
    const uint64_t first = mirror_.revision();
    std::vector<double> lags;
    size_t updates = 0;
    for (; lags.size() < steps; ++updates) {
      CHECK_OK(viewer_->Next());
      while (lags.size() < mirror_.revision() - first) {
        CHECK(stream->Receive().value().has_revision());
        lags.push_back(absl::ToDoubleSeconds(absl::Now() - due(lags.size())));
      }
    }
    json_.Field("medianLag", Quantile(lags, 0.5))
        .Field("worstLag", std::ranges::max(lags))
        .Field("sent", steps)
        .Field("seen", updates);
  }

  const double seconds_;
  const ServerProcess empty_;
  const ServerProcess server_;
  const client::Client client_{server_.address()};
  client::Mirror mirror_;
  std::unique_ptr<client::Viewer> viewer_;
  JsonWriter json_;
};

}  // namespace
}  // namespace lintel

int main(int argc, char** argv) {
  if (argc > 1 && std::string_view(argv[1]) == "serve") lintel::ServeNothing();
  QCHECK_EQ(argc, 5) << "usage: sliders LINTEL SECONDS DATA SCENE";
  std::cout << lintel::Experiments(absl::MakeSpan(argv, argc)).Run() << '\n';
}
