// The real server's memory under load that goes on and on. LINTEL_EDITS and
// LINTEL_SECONDS make the runs longer.

#include <gtest/gtest.h>

#include <csignal>
#include <deque>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "clients/cpp/client.h"
#include "tests/faults/history.h"
#include "tests/support/compare.h"
#include "tests/support/server_process.h"
#include "tests/support/settings.h"

namespace lintel {
namespace {

using client::Client;

// A viewer on a connection of its own.
struct Watcher {
  Watcher(const std::string& address, std::string_view session)
      : viewer(Client(address).Watch(session, mirror)) {}

  void CatchUp(uint64_t revision) {
    while (mirror.revision() < revision) CHECK_OK(viewer->Next());
  }

  client::Mirror mirror;
  std::unique_ptr<client::Viewer> viewer;
};

class LoadTest : public ::testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(server_.Stop(SIGTERM), 0); }

  // ASan holds freed memory back, and itself reports leaks when the server
  // ends.
  void ExpectFlat(size_t warm, size_t allowed_growth) {
    const size_t last = server_.ResidentBytes();
    std::cout << absl::StrFormat(
        "resident: %.1f MiB warm, %.1f MiB at the end\n", warm / 1048576.0,
        last / 1048576.0);
#if !__has_feature(address_sanitizer)
    EXPECT_LT(last, warm + allowed_growth);
#endif
  }

  Model Fresh(std::string_view session) {
    return Model::Capture(
        BuildFresh(client_.Export(session, v1::FORMAT_LINTEL).value())
            ->world());
  }

  ServerProcess server_{{absl::StrCat(
      "--data=", ::testing::TempDir(), "/",
      ::testing::UnitTest::GetInstance()->current_test_info()->name())}};
  const Client client_{server_.address()};
};

TEST_F(LoadTest, AViewerThatNeverReadsCostsNothingAndHoldsUpNoOne) {
  constexpr int kAtOnce = 10;
  const int edits = Setting("LINTEL_EDITS", 10'000);
  ASSERT_TRUE(
      client_
          .ImportSession(ReadTestFile("tests/support/house.lintel.json"), "s")
          .ok());
  Watcher stalled(server_.address(), "s");
  Watcher prompt(server_.address(), "s");
  const auto stream = client_.Edit("s");
  size_t warm = 0;
  for (int done = 0; done < edits; done += kAtOnce) {
    // Each makes a new mesh of some 40 kB.
    for (int i = done; i < done + kAtOnce; ++i) {
      v1::ApplyRequest batch;
      *batch.mutable_edits() = Edits(absl::StrFormat(
          "update:{node:{id:'bay', wall:{height:%f}}}", 3 + i * 1e-5));
      ASSERT_TRUE(stream->Send(std::move(batch)).ok());
    }
    for (int i = 1; i <= kAtOnce; ++i) {
      ASSERT_EQ(stream->Receive().value().revision(), done + i);
    }
    prompt.CatchUp(done + kAtOnce);
    if (done < edits / 4) warm = server_.ResidentBytes();
  }
  ExpectFlat(warm, 8 << 20);
  stalled.CatchUp(edits);
  EXPECT_EQ(MirrorDifference(stalled.mirror, Fresh("s")), "");
  EXPECT_EQ(MirrorDifference(prompt.mirror, Fresh("s")), "");
}

TEST_F(LoadTest, AThousandSessionsAndTwoHundredViewersOfOne) {
  constexpr int kSessions = 1000;
  constexpr int kEditors = 4;
  for (int i = 0; i < kSessions; ++i) {
    ASSERT_TRUE(client_.ImportSession(kStartingScene, absl::StrCat(i)).ok());
  }
  ASSERT_TRUE(client_.ImportSession(kStartingScene, "watched").ok());
  std::deque<Watcher> watchers;
  while (watchers.size() < 200) {
    watchers.emplace_back(server_.address(), "watched");
  }

  std::vector<Client> owners;
  while (owners.size() < kEditors) owners.emplace_back(server_.address());

  // In each lap every small session gets a batch from its owner, and the
  // watched one ten.
  int laps = 0;
  const auto run_lap = [&] {
    ++laps;
    std::array<std::jthread, kEditors> editors;
    for (int first = 0; first < kEditors; ++first) {
      editors[first] = std::jthread([&, first] {
        for (int i = first; i < kSessions; i += kEditors) {
          CHECK_EQ(owners[first]
                       .Apply(absl::StrCat(i), StepOf(0, laps))
                       .value()
                       .revision(),
                   laps);
        }
      });
    }
    for (int step = 10 * laps - 9; step <= 10 * laps; ++step) {
      CHECK_OK(client_.Apply("watched", StepOf(0, step)));
      for (Watcher& watcher : watchers) watcher.CatchUp(step);
    }
  };
  const auto run_for = [&](absl::Duration time) {
    const absl::Time end = absl::Now() + time;
    do {
      run_lap();
    } while (absl::Now() < end);
  };
  const absl::Duration time = absl::Seconds(Setting("LINTEL_SECONDS", 6));
  run_for(time / 2);
  const size_t warm = server_.ResidentBytes();
  run_for(time / 2);
  std::cout << laps << " laps\n";
  ExpectFlat(warm, warm / 10);
  EXPECT_EQ(client_.GetSession("watched")->viewer_count(), watchers.size());
  const Model fresh = Fresh("watched");
  for (const Watcher& watcher : watchers) {
    EXPECT_EQ(MirrorDifference(watcher.mirror, fresh), "");
  }
}

}  // namespace
}  // namespace lintel
