// Editors and viewers of the real server, while it is killed and restarted, its
// connections are cut, and readers stall. LINTEL_ROUNDS sets the number of
// kills.

#include <gmock/gmock.h>
#include <grpcpp/grpcpp.h>
#include <gtest/gtest.h>

#include <csignal>
#include <deque>
#include <numeric>
#include <optional>
#include <random>
#include <thread>

#include "absl/algorithm/container.h"
#include "absl/synchronization/mutex.h"
#include "clients/cpp/client.h"
#include "lintel/v1/service.grpc.pb.h"
#include "tests/faults/history.h"
#include "tests/faults/relay.h"
#include "tests/support/compare.h"
#include "tests/support/server_process.h"
#include "tests/support/settings.h"

namespace lintel {
namespace {

using client::Client;
using ::testing::HasSubstr;

constexpr int kEditors = 4;
// Of the pipelining editors. Fewer in all than a feed remembers removals for,
// so a viewer that waits for a round can still resume.
constexpr int kAhead = 8;

// The revisions that each editor has been given, in order.
class Scoreboard {
 public:
  void Acknowledge(int editor, const absl::StatusOr<v1::ApplyResponse>& reply) {
    CHECK_OK(reply);
    CHECK(!reply->has_error())
        << "lost or applied twice: " << reply->DebugString();
    absl::MutexLock lock(mutex_);
    revisions_[editor].push_back(reply->revision());
  }

  // Until every editor has had `count` more replies.
  void AwaitReplies(size_t count) {
    absl::MutexLock lock(mutex_);
    for (const std::vector<uint64_t>& given : revisions_) {
      const auto enough = [&, wanted = given.size() + count] {
        return given.size() >= wanted;
      };
      mutex_.Await(absl::Condition(&enough));
    }
  }

  void EndRound() {
    absl::MutexLock lock(mutex_);
    ++round_;
  }
  void AwaitEndOfRound() {
    absl::MutexLock lock(mutex_);
    const auto ended = [&, round = round_] {
      return round_ != round || last_revision_;
    };
    mutex_.Await(absl::Condition(&ended));
  }

  // Call it once the editors have stopped.
  std::array<std::vector<uint64_t>, kEditors> Close(uint64_t last_revision) {
    absl::MutexLock lock(mutex_);
    last_revision_ = last_revision;
    return revisions_;
  }
  bool IsLast(uint64_t revision) {
    absl::MutexLock lock(mutex_);
    return revision == last_revision_;
  }

 private:
  absl::Mutex mutex_;
  std::array<std::vector<uint64_t>, kEditors> revisions_;
  int round_ = 0;
  std::optional<uint64_t> last_revision_;
};

Client PatientClient(const std::string& address) {
  return Client(address, {.wait_for_server = true});
}

// Half use Apply, and half keep several batches in flight on a stream.
void Edit(const std::stop_token& stop, const std::string& address, int editor,
          Scoreboard& board) {
  const Client client = PatientClient(address);
  if (editor % 2 == 0) {
    for (int step = 1; !stop.stop_requested(); ++step) {
      board.Acknowledge(editor, client.Apply("s", StepOf(editor, step)));
    }
    return;
  }
  const auto stream = client.Edit("s");
  for (int sent = 0, answered = 0; answered < sent || !stop.stop_requested();
       ++answered) {
    while (sent < answered + kAhead && !stop.stop_requested()) {
      CHECK_OK(stream->Send(StepOf(editor, ++sent)));
    }
    if (answered < sent) board.Acknowledge(editor, stream->Receive());
  }
}

// Uses the bare stub, so that the library can hide nothing.
History Record(const std::string& address, bool stalls, Scoreboard& board,
               const char* query = "") {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  arguments.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1024);
  const auto stub = v1::SceneService::NewStub(grpc::CreateCustomChannel(
      address, grpc::InsecureChannelCredentials(), arguments));
  History history;
  v1::WatchRequest request;
  request.set_session_id("s");
  request.mutable_filter()->set_query(query);
  for (;;) {
    grpc::ClientContext call;
    call.set_wait_for_ready(true);
    const auto reader = stub->Watch(&call, request);
    Sighting next = {.reconnected = true};
    for (v1::SceneUpdate fragment; reader->Read(&fragment);) {
      next.update.MergeFrom(fragment);
      if (!fragment.last()) continue;
      *request.mutable_resume() = fragment.cursor();
      history.push_back(std::exchange(next, {}));
      if (board.IsLast(fragment.revision())) call.TryCancel();
      if (stalls && history.size() % 16 == 0) board.AwaitEndOfRound();
    }
    reader->Finish();
    if (!history.empty() && board.IsLast(history.back().update.revision())) {
      return history;
    }
  }
}

struct Outcome {
  std::array<std::vector<uint64_t>, kEditors> revisions;
  History prompt;
  History stalling;
  History filtered;
  client::Mirror mirror;
  Model fresh;
  Model fresh_filtered;
};

class Trial {
 public:
  Outcome Run(int rounds) {
    Restart(SIGKILL);
    const Client client = PatientClient(relay_.address());
    CHECK_OK(client.ImportSession(kStartingScene, "s"));
    Outcome outcome;
    {
      const std::jthread prompt(
          [&] { outcome.prompt = Record(relay_.address(), false, board_); });
      const std::jthread stalling(
          [&] { outcome.stalling = Record(relay_.address(), true, board_); });
      const std::jthread filtered([&] {
        outcome.filtered =
            Record(relay_.address(), false, board_, kFlickeringQuery);
      });
      const std::jthread library([&] {
        const auto viewer = client.Watch("s", outcome.mirror);
        while (!board_.IsLast(outcome.mirror.revision())) {
          CHECK_OK(viewer->Next());
        }
      });
      Disturb(rounds);
      // The viewers learn of the end from one more step, by an editor of its
      // own.
      outcome.revisions =
          board_.Close(client.GetSession("s").value().revision() + 1);
      CHECK_OK(client.Apply("s", StepOf(kEditors, 1)));
    }
    const auto fresh =
        BuildFresh(client.Export("s", v1::FORMAT_LINTEL).value());
    const World& world = fresh->world();
    outcome.fresh = Model::Capture(world);
    outcome.fresh_filtered = SelectedBy(
        {*NodeQuery::Parse(world.engine(), kFlickeringQuery)}, world);
    CHECK_EQ(server_->Stop(SIGTERM), 0);
    return outcome;
  }

 private:
  void Disturb(int rounds) {
    std::array<std::jthread, kEditors> editors;
    for (int i = 0; i < kEditors; ++i) {
      editors[i] = std::jthread(Edit, relay_.address(), i, std::ref(board_));
    }
    std::mt19937 random(1);
    for (int round = 0; round < rounds; ++round) {
      board_.AwaitReplies(1 + random() % 10);
      relay_.Cut();
      board_.AwaitReplies(1 + random() % 10);
      board_.EndRound();
      if (round % 5 == 4) Restart(SIGTERM);
      board_.AwaitReplies(1 + random() % 10);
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
  Scoreboard board_;
  std::optional<ServerProcess> server_;
};

const Outcome& Ran() {
  static const Outcome* const outcome =
      new Outcome(Trial().Run(Setting("LINTEL_ROUNDS", 10)));
  return *outcome;
}

TEST(CrashTest, EveryAcknowledgedBatchHasARevisionOfItsOwnAndNoOtherIsApplied) {
  std::vector<uint64_t> all;
  for (const std::vector<uint64_t>& given : Ran().revisions) {
    EXPECT_TRUE(absl::c_is_sorted(given));
    all.insert(all.end(), given.begin(), given.end());
  }
  absl::c_sort(all);
  std::vector<uint64_t> expected(Ran().mirror.revision() - 1);
  absl::c_iota(expected, 1);
  EXPECT_TRUE(all == expected);
  std::cout << all.size() << " batches; " << Ran().prompt.size() << " and "
            << Ran().stalling.size() << " updates\n";
}

TEST(CrashTest, EveryViewersHistoryKeepsEveryPromise) {
  for (const History* history :
       {&Ran().prompt, &Ran().stalling, &Ran().filtered}) {
    for (const auto check :
         {CheckOrdered, CheckUnique, CheckNoGap, CheckAtomic, CheckResumable}) {
      EXPECT_EQ(check(*history), "");
    }
    EXPECT_EQ(
        CheckEndsAs(*history, history == &Ran().filtered ? Ran().fresh_filtered
                                                         : Ran().fresh),
        "");
  }
  EXPECT_EQ(MirrorDifference(Ran().mirror, Ran().fresh), "");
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
