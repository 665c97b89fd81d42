#include "tests/faults/traffic.h"

#include <grpcpp/grpcpp.h>
#include <gtest/gtest.h>

#include <optional>
#include <thread>

#include "absl/algorithm/container.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "lintel/v1/service.grpc.pb.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

using client::Client;

// Of the pipelining editors. Fewer in all than a feed remembers removals for,
// so a viewer that waits for a round can still resume.
constexpr int kAhead = 8;
constexpr absl::Duration kReconnectPause = absl::Milliseconds(2);

// The revisions that each editor has been given, in order.
class Scoreboard final : public Traffic {
 public:
  void Acknowledge(int editor, const absl::StatusOr<v1::ApplyResponse>& reply) {
    CHECK_OK(reply);
    CHECK(!reply->has_error())
        << "lost or applied twice: " << reply->DebugString();
    absl::MutexLock lock(mutex_);
    revisions_[editor].push_back(reply->revision());
  }

  void AwaitReplies(size_t count) override {
    absl::MutexLock lock(mutex_);
    for (const std::vector<uint64_t>& given : revisions_) {
      const auto enough = [&, wanted = given.size() + count] {
        return given.size() >= wanted;
      };
      mutex_.Await(absl::Condition(&enough));
    }
  }

  void EndRound() override {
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
          absl::Duration pause, Scoreboard& board) {
  const Client client = PatientClient(address);
  if (editor % 2 == 0) {
    for (int step = 1; !stop.stop_requested(); ++step) {
      board.Acknowledge(editor, client.Apply("s", StepOf(editor, step)));
      absl::SleepFor(pause);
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
    absl::SleepFor(pause);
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
    absl::SleepFor(kReconnectPause);
  }
}

}  // namespace

Outcome RunTraffic(const std::string& address, absl::Duration pause,
                   absl::FunctionRef<void(Traffic&)> disturb) {
  Scoreboard board;
  const Client client = PatientClient(address);
  CHECK_OK(client.ImportSession(kStartingScene, "s"));
  Outcome outcome;
  {
    const std::jthread prompt(
        [&] { outcome.prompt = Record(address, false, board); });
    const std::jthread stalling(
        [&] { outcome.stalling = Record(address, true, board); });
    const std::jthread filtered([&] {
      outcome.filtered = Record(address, false, board, kFlickeringQuery);
    });
    const std::jthread library([&] {
      const auto viewer = client.Watch("s", outcome.mirror);
      while (!board.IsLast(outcome.mirror.revision())) {
        CHECK_OK(viewer->Next());
      }
    });
    {
      std::array<std::jthread, kEditors> editors;
      for (int i = 0; i < kEditors; ++i) {
        editors[i] = std::jthread(Edit, address, i, pause, std::ref(board));
      }
      disturb(board);
    }
    // The viewers learn of the end from one more step, by an editor of its
    // own.
    outcome.revisions =
        board.Close(client.GetSession("s").value().revision() + 1);
    CHECK_OK(client.Apply("s", StepOf(kEditors, 1)));
  }
  const auto fresh = BuildFresh(client.Export("s", v1::FORMAT_LINTEL).value());
  const World& world = fresh->world();
  outcome.fresh = Model::Capture(world);
  outcome.fresh_filtered =
      SelectedBy({*NodeQuery::Parse(world.engine(), kFlickeringQuery)}, world);
  return outcome;
}

void ExpectNothingLostOrDoubled(const Outcome& outcome) {
  std::vector<uint64_t> all;
  for (const std::vector<uint64_t>& given : outcome.revisions) {
    EXPECT_TRUE(absl::c_is_sorted(given));
    all.insert(all.end(), given.begin(), given.end());
  }
  absl::c_sort(all);
  std::vector<uint64_t> expected(outcome.mirror.revision() - 1);
  absl::c_iota(expected, 1);
  EXPECT_TRUE(all == expected);
  std::cout << all.size() << " batches; " << outcome.prompt.size() << " and "
            << outcome.stalling.size() << " updates\n";
}

void ExpectEveryPromiseKept(const Outcome& outcome) {
  for (const History* history :
       {&outcome.prompt, &outcome.stalling, &outcome.filtered}) {
    for (const auto check :
         {CheckOrdered, CheckUnique, CheckNoGap, CheckAtomic, CheckResumable}) {
      EXPECT_EQ(check(*history), "");
    }
    EXPECT_EQ(CheckEndsAs(*history, history == &outcome.filtered
                                        ? outcome.fresh_filtered
                                        : outcome.fresh),
              "");
  }
  EXPECT_EQ(MirrorDifference(outcome.mirror, outcome.fresh), "");
}

}  // namespace lintel
