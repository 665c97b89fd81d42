// Dry runs and questions read a snapshot, on a real server.

#include <future>

#include "absl/synchronization/notification.h"
#include "clients/cpp/client.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "kernel/scene/test_json.h"
#include "proto/components.h"
#include "server/server.h"
#include "systems/plugin_api.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

struct Latch {
  absl::Notification entered;
  absl::Notification released;
};

// Holds up the first pass that builds a camera, until the test lets it go.
struct HoldingSystem {
  static constexpr std::string_view kName = "test.hold";
  using Query = List<v1::Camera>;
  using Reads = List<>;
  using Writes = List<>;

  void Update(Context<HoldingSystem>& ctx) const noexcept {
    ctx.ForEach([&](auto&) {
      latch->entered.Notify();
      latch->released.WaitForNotification();
    });
  }

  Latch* latch;
};

v1::ApplyRequest Request(std::string_view json) {
  return FromJson<v1::ApplyRequest>(absl::StrCat("{", json, "}"));
}

class ReadersTest : public ::testing::Test {
 protected:
  ReadersTest() {
    std::vector<Plugin> plugins = StandardPlugins();
    plugins.emplace_back("test").AddSystem<HoldingSystem>(&latch_);
    engine_ = Engine::Create(plugins).value();
    server_ = server::Server::Start(*engine_, {}).value();
    client_ = client::Client(server_->grpc_address().ToString());
    CHECK_OK(client_.ImportSession(
        ReadTestFile("tests/support/house.lintel.json"), "s"));
  }

  v1::CastRayResponse CastDownward() {
    return client_
        .Ask(FromJson<v1::CastRayRequest>(
            "{sessionId:'s', origin:{x:2, y:99, z:2}, direction:{y:-1}}"))
        .value();
  }

  Latch latch_;
  std::unique_ptr<const Engine> engine_;
  std::unique_ptr<server::Server> server_;
  client::Client client_;
};

constexpr std::string_view kLid =
    "{create:{id:'lid', box:{}, transform:{position:{x:2, y:50, z:2}}}}";

TEST_F(ReadersTest, ASlowDryRunHoldsUpNeitherEditsNorQuestions) {
  auto dry_run = std::async(std::launch::async, [&] {
    return client_.Apply(
        "s",
        Request(
            "dryRun:true, wait:true, edits:[{create:{id:'eye', camera:{}}}]"));
  });
  latch_.entered.WaitForNotification();
  EXPECT_EQ(
      client_
          .Apply("s", Request(absl::StrCat("wait:true, edits:[", kLid, "]")))
          ->revision(),
      1);
  EXPECT_EQ(CastDownward().hit().node(), "lid");
  latch_.released.Notify();
  const v1::ApplyResponse answer = dry_run.get().value();
  EXPECT_TRUE(answer.has_revision() && answer.revision() == 0);
}

TEST_F(ReadersTest, AnAnswerHasEveryRoomEvenAtTheLimitOnNodes) {
  const auto request = FromJson<v1::FindRoomsRequest>("{sessionId:'s'}");
  server::ServerOptions options;
  options.limits.Set(kMaxNodes, client_.GetSession("s")->node_count());
  const auto full = server::Server::Start(*engine_, options).value();
  const client::Client client(full->grpc_address().ToString());
  ASSERT_TRUE(
      client.ImportSession(ReadTestFile("tests/support/house.lintel.json"), "s")
          .ok());
  const int rooms = client_.Ask(request)->rooms_size();
  EXPECT_GT(rooms, 0);
  EXPECT_EQ(client.Ask(request)->rooms_size(), rooms);
}

TEST_F(ReadersTest, AQuestionWaitsForAnAcknowledgedBatchToBeBuilt) {
  EXPECT_NE(CastDownward().hit().node(), "lid");
  ASSERT_TRUE(client_
                  .Apply("s", Request(absl::StrCat(
                                  "edits:[{create:{id:'eye', camera:{}}}, ",
                                  kLid, "]")))
                  .ok());
  auto answer = std::async(std::launch::async, [&] { return CastDownward(); });
  latch_.entered.WaitForNotification();
  latch_.released.Notify();
  EXPECT_EQ(answer.get().hit().node(), "lid");
}

TEST_F(ReadersTest, OnAStreamADryRunSeesTheBatchesBeforeItAndKeepsItsPlace) {
  const auto stream = client_.Edit("s");
  for (int i = 0; i < 20; ++i) {
    const std::string id = absl::StrCat("n", i);
    ASSERT_TRUE(stream
                    ->Send(Request(absl::StrCat("edits:[{create:{id:'", id,
                                                "', group:{}}}]")))
                    .ok());
    ASSERT_TRUE(stream
                    ->Send(Request(absl::StrCat(
                        "dryRun:true, edits:[{delete:{id:'", id, "'}}]")))
                    .ok());
  }
  for (int i = 0; i < 40; ++i) {
    EXPECT_EQ(stream->Receive()->revision(), i / 2 + 1);
  }
}

}  // namespace
}  // namespace lintel
