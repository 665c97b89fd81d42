// Editors and viewers of the real server, while it is killed and restarted, its
// connections are cut, and readers stall. LINTEL_ROUNDS sets the number of
// kills.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <optional>
#include <random>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "tests/faults/relay.h"
#include "tests/faults/traffic.h"
#include "tests/support/server_process.h"
#include "tests/support/settings.h"

namespace lintel {
namespace {

using ::testing::HasSubstr;

class Trial {
 public:
  Outcome Run(int rounds) {
    Restart(SIGKILL);
    Outcome outcome =
        RunTraffic(relay_.address(), absl::ZeroDuration(),
                   [&](Traffic& traffic) { Disturb(traffic, rounds); });
    CHECK_EQ(server_->Stop(SIGTERM), 0);
    return outcome;
  }

 private:
  void Disturb(Traffic& traffic, int rounds) {
    std::mt19937 random(1);
    for (int round = 0; round < rounds; ++round) {
      traffic.AwaitReplies(1 + random() % 10);
      relay_.Cut();
      traffic.AwaitReplies(1 + random() % 10);
      traffic.EndRound();
      if (round % 5 == 4) Restart(SIGTERM);
      traffic.AwaitReplies(1 + random() % 10);
      Restart(SIGKILL);
    }
  }

  void Restart(int signal) {
    relay_.PointAt(0);
    if (server_) {
      CHECK_EQ(server_->Stop(signal), signal == SIGKILL ? SIGKILL : 0);
    }
    server_.emplace(std::vector{"--data=" + ::testing::TempDir() + "/data"});
    relay_.PointAt(server_->port());
  }

  Relay relay_;
  std::optional<ServerProcess> server_;
};

const Outcome& Ran() {
  static const Outcome* const outcome =
      new Outcome(Trial().Run(Setting("LINTEL_ROUNDS", 10)));
  return *outcome;
}

TEST(CrashTest, EveryAcknowledgedBatchHasARevisionOfItsOwnAndNoOtherIsApplied) {
  ExpectNothingLostOrDoubled(Ran());
}

TEST(CrashTest, EveryViewersHistoryKeepsEveryPromise) {
  ExpectEveryPromiseKept(Ran());
}

TEST(CrashTest, TheViewersDidResumeRestartAndSkip) {
  const auto count = [](const History& history, auto matches) {
    return absl::c_count_if(history, matches);
  };
  EXPECT_GT(count(Ran().prompt,
                  [](const Sighting& s) {
                    return s.reconnected && !s.update.reset();
                  }),
            0);
  EXPECT_GT(
      count(Ran().prompt, [](const Sighting& s) { return s.update.reset(); }),
      1);
  EXPECT_GT(count(Ran().stalling,
                  [](const Sighting& s) {
                    return !s.reconnected && s.update.cursor().sequence() >
                                                 s.update.from_sequence() + 1;
                  }),
            0);
}

// A true history, and the place of two ordinary updates in a row to spoil.
class ValidatorTest : public ::testing::Test {
 protected:
  History history_ = Ran().prompt;
  History::iterator at_ =
      absl::c_search_n(history_, 2, false,
                       [](const Sighting& s, bool) { return !s.reconnected; });
};

TEST_F(ValidatorTest, OrderedFailsForASwap) {
  std::iter_swap(at_, at_ + 1);
  EXPECT_THAT(CheckOrdered(history_), HasSubstr("goes back"));
}

TEST_F(ValidatorTest, UniqueFailsForARepeatedUpdate) {
  history_.insert(at_, Sighting(*at_));
  EXPECT_THAT(CheckUnique(history_), HasSubstr("repeats a sequence"));
}

TEST_F(ValidatorTest, UniqueFailsForARepeatedMesh) {
  at_[1].update.mutable_meshes()->MergeFrom(at_->update.meshes());
  EXPECT_THAT(CheckUnique(history_), HasSubstr("a mesh"));
}

TEST_F(ValidatorTest, NoGapFailsForAMissingUpdate) {
  history_.erase(at_);
  EXPECT_THAT(CheckNoGap(history_), HasSubstr("gap"));
}

TEST_F(ValidatorTest, AtomicFailsForHalfABatch) {
  auto& nodes = *at_->update.mutable_nodes();
  nodes.erase(absl::c_find_if(nodes, [](const v1::NodeUpdate& node) {
    return node.id().starts_with("left");
  }));
  EXPECT_THAT(CheckAtomic(history_), HasSubstr("half a batch"));
}

TEST_F(ValidatorTest, ResumableFailsForANeedlessSnapshot) {
  at_->update.set_reset(true);
  EXPECT_THAT(CheckResumable(history_), HasSubstr("starts again"));
}

TEST_F(ValidatorTest, EndsAsFailsForOneWrongByte) {
  (*history_.back().update.mutable_meshes(0)->mutable_positions())[0] ^= 1;
  EXPECT_NE(CheckEndsAs(history_, Ran().fresh), "");
}

}  // namespace
}  // namespace lintel
