// Queries, filters, motion and arrays, through a real server on loopback.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "clients/cpp/client.h"
#include "server/server.h"
#include "systems/standard_engine.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

using client::Mirror;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class OpenEngineTest : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(client_.CreateSession("s").ok());
    Apply(Edits(
        "create:{id:'l0', level:{}}", "create:{id:'l1', level:{ordinal:1}}",
        "create:{id:'wall', parent:'l1', wall:{start:{x:1}, end:{x:5}}}",
        "create:{id:'dot', parent:'l0', wall:{start:{}, end:{}}}",
        "create:{id:'door', parent:'wall', door:{}, transform:{position:{x:2, "
        "y:1.05}}}",
        "create:{id:'sofa', parent:'l0', item:{}, "
        "extensions:{'acme.Tag':''}}"));
  }

  void Apply(Batch edits) {
    v1::ApplyRequest request;
    *request.mutable_edits() = std::move(edits);
    ASSERT_EQ(client_.Apply("s", request).value().error().reason(), "");
  }

  v1::Clock Clock(std::string_view fields) {
    return client_
        .UpdateClock(FromJson<v1::UpdateClockRequest>(
            absl::StrCat("{sessionId:'s', ", fields, "}")))
        .value();
  }

  std::vector<std::string> Ids(std::string_view query,
                               std::string_view subtree = "") {
    std::vector<std::string> ids;
    const auto nodes = client_.Query("s", query, subtree).value();
    ids.reserve(nodes.size());
    for (const v1::NodeReport& node : nodes) ids.push_back(node.id());
    return ids;
  }

  // The next update, and its size on the wire.
  std::pair<v1::SceneUpdate, size_t> Next() {
    const size_t before = viewer_->bytes_received();
    const v1::SceneUpdate update = viewer_->Next().value();
    return {update, viewer_->bytes_received() - before};
  }

  v1::SceneUpdate Watch(const client::WatchOptions& options = {}) {
    viewer_ = client_.Watch("s", mirror_, options);
    return Next().first;
  }

  std::unique_ptr<server::Server> server_ =
      server::Server::Start(StandardEngine(), {}).value();
  client::Client client_{server_->grpc_address().ToString()};
  Mirror mirror_;
  std::unique_ptr<client::Viewer> viewer_;
};

TEST_F(OpenEngineTest, QueriesSelectByKindComponentAndSubtree) {
  Apply(Edits(
      "attach:{id:'sofa', motion:{}}",
      "create:{id:'row', array:{source:'door', line:{count:1, step:{}}}}"));
  EXPECT_THAT(Ids("Wall"), ElementsAre("dot", "wall"));
  EXPECT_THAT(Ids("Wall+_Mesh-motion"), ElementsAre("wall"));
  EXPECT_THAT(Ids(" Door , Item + motion "),
              ElementsAre("@row/0", "door", "sofa"));
  EXPECT_THAT(Ids("Door-copy"), ElementsAre("door"));
  EXPECT_THAT(Ids("Wall+_Mesh-_Mesh"), ElementsAre("dot"))
      << "the last word counts";
  EXPECT_THAT(Ids("Node+acme.Tag"), ElementsAre("sofa"));
  EXPECT_THAT(Ids("", "l1"), ElementsAre("door", "l1", "wall"));
}

TEST_F(OpenEngineTest, AMistakeGetsItsColumnAndASuggestion) {
  const auto error = [&](std::string_view query) {
    return std::string(client_.Query("s", query).status().message());
  };
  EXPECT_EQ(
      error("Door, Widnow"),
      "query, column 7: Widnow is not an archetype; did you mean Window?");
  EXPECT_EQ(
      error("Wall+WallSpan"),
      "query, column 6: WallSpan is not a component; did you mean _WallSpan?");
  EXPECT_EQ(error("Wall+"),
            "query, column 6: expected a component; try motion or _Mesh");
  EXPECT_THAT(error("Wall Door"),
              HasSubstr("column 6: expected +, - or a comma"));
  EXPECT_THAT(error("Wall,"), HasSubstr("column 6: expected an archetype"));
  EXPECT_THAT(
      client_.Watch("s", mirror_, {.query = "wall"})->Next().status().message(),
      HasSubstr("did you mean Wall?"));
}

TEST_F(OpenEngineTest, AReportHasValuesPlaceAndBounds) {
  const v1::NodeReport wall = client_.Query("s", "Wall+_Mesh").value().at(0);
  EXPECT_EQ(wall.authored().wall().end().x(), 5);
  EXPECT_EQ(wall.derived()
                .fields()
                .at("_WallSpan")
                .struct_value()
                .fields()
                .at("top")
                .number_value(),
            2.5);
  EXPECT_THAT(wall.world_matrix(),
              ElementsAre(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2.5, 0, 1));
  EXPECT_EQ(wall.bounds().min().x(), 1);
  EXPECT_EQ(client_.Query("s", "Level", "l1").value().at(0).bounds().max().y(),
            5);
  Apply(Edits("update:{node:{id:'sofa', name:'" + std::string(2 << 20, 'x') +
              "'}}"));
  EXPECT_TRUE(client_.Query("s", "Item").value().at(0).abridged());
}

TEST_F(OpenEngineTest, EveryCardsQueryIsOneThatClientsCanAsk) {
  const v1::ListSystemsResponse cards = client_.ListSystems().value();
  EXPECT_EQ(cards.systems_size(), StandardEngine().systems.size());
  for (const v1::SystemCard& card : cards.systems()) {
    EXPECT_EQ(client_.Query("s", card.query()).status(), absl::OkStatus());
  }
}

TEST_F(OpenEngineTest, NodesEnterAndLeaveAFilter) {
  Watch({.query = "Item+motion", .subtree = "l1"});
  EXPECT_EQ(mirror_.node_count(), 0);
  Apply(Edits("attach:{id:'sofa', motion:{}}",
              "move:{id:'sofa', parent:'wall'}"));
  EXPECT_EQ(Next().first.meshes_size(), 1);
  EXPECT_EQ(mirror_.node_count(), 3);
  EXPECT_TRUE(mirror_.FindNode("wall")->state.label().carrier());
  EXPECT_EQ(mirror_.WorldMatrixOf(*mirror_.FindNode("sofa"))[13], 2.5);
  viewer_ = nullptr;
  Apply(Edits("move:{id:'wall', parent:'l0'}"));
  EXPECT_FALSE(Watch({.query = "Item+motion", .subtree = "l1"}).reset());
  EXPECT_EQ(mirror_.node_count() + mirror_.mesh_count(), 0);
  EXPECT_TRUE(Watch({.query = "Item"}).reset()) << "a cursor is for one filter";
}

TEST_F(OpenEngineTest, AThousandMovingNodesSendOnlyPosesOfAtMost48Bytes) {
  Batch batch;
  for (int i = 0; i < 1000; ++i) {
    batch.MergeFrom(Edits(
        absl::StrFormat("create:{id:'%d', box:{}, transform:{scale:{x:%d}}, "
                        "motion:{velocity:{x:1}, angularVelocity:{y:1}}}",
                        i, i + 1)));
  }
  Apply(batch);
  const std::string saved = client_.Export("s", v1::FORMAT_LINTEL).value();
  Watch({.include_authored = true});
  for (int step = 1; step <= 3; ++step) {
    Clock("steps:1");
    const auto [update, bytes] = Next();
    EXPECT_EQ(update.clock().step(), step);
    EXPECT_EQ(update.clock().time(), step / 60.0);
    EXPECT_EQ(update.poses().handles_size(), 1000);
    EXPECT_EQ(update.meshes_size() + update.nodes_size(), 0);
    EXPECT_LE(bytes, 48'000);
    std::cout << bytes << " bytes\n";
  }
  EXPECT_EQ(mirror_.FindNode("4")->pose.scale[0], 5);
  EXPECT_EQ(client_.GetSession("s").value().revision(), 2);
  EXPECT_TRUE(client_.Export("s", v1::FORMAT_LINTEL).value() == saved);
}

TEST_F(OpenEngineTest, APlayingClockRunsOnlyWhileSomethingMovesForSomeone) {
  Apply(
      Edits("attach:{id:'sofa', motion:{keyframes:[{position:{}}, {time:0.2, "
            "position:{x:1}}]}}"));
  Clock("playing:true");
  // Each of these takes a turn of the session, as a step would.
  const auto step_after_a_while = [&] {
    for (int i = 0; i < 500; ++i) Ids("Item");
    return Clock("").step();
  };
  EXPECT_EQ(step_after_a_while(), 0);
  Watch();
  while (mirror_.FindNode("sofa")->pose.position[0] < 1) Next();
  EXPECT_EQ(step_after_a_while(), mirror_.clock().step());
  EXPECT_LT(mirror_.clock().step(), 16);
  EXPECT_EQ(Clock("rewind:true, playing:false").step(), 0);
  Next();
  EXPECT_EQ(mirror_.FindNode("sofa")->pose.position[0], 0);
}

TEST_F(OpenEngineTest,
       TenThousandColumnsAreOneMeshAndANewCountSendsTheDifference) {
  Apply(Edits(
      "create:{id:'column', column:{}}",
      "create:{id:'hall', array:{source:'column', grid:{x:100, z:100}}}"));
  const v1::SceneUpdate snapshot = Watch({.subtree = "hall"});
  EXPECT_EQ(mirror_.node_count(), 10'001);
  EXPECT_EQ(snapshot.meshes_size(), 1);
  EXPECT_EQ(Ids("Column").size(), 10'001);
  Apply(Edits("update:{node:{id:'hall', array:{grid:{x:101, z:100}}}}"));
  const v1::SceneUpdate more = Next().first;
  EXPECT_EQ(more.nodes_size(), 100);
  EXPECT_EQ(more.poses().handles_size(), 100);
  EXPECT_EQ(more.meshes_size() + more.removed_size(), 0);
  Apply(Edits("update:{node:{id:'hall', array:{grid:{x:101, z:99}}}}"));
  const v1::SceneUpdate fewer = Next().first;
  EXPECT_EQ(fewer.removed_size(), 101);
  EXPECT_EQ(fewer.nodes_size() + fewer.poses().handles_size(), 0);
  EXPECT_EQ(client_.GetSession("s").value().node_count(), 8);
}

}  // namespace
}  // namespace lintel
