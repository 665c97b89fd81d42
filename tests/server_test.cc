// A real server on loopback, through the client library.

#include "server/server.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "clients/cpp/client.h"
#include "systems/common/convert.h"
#include "systems/standard_engine.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

using client::Client;
using client::Mirror;
using ::testing::ElementsAre;
using Ids = std::set<std::string>;

template <typename... Json>
v1::ApplyRequest Request(const Json&... edits) {
  v1::ApplyRequest request;
  *request.mutable_edits() = Edits(edits...);
  return request;
}

Ids IdsIn(const v1::SceneUpdate& update, const Mirror& mirror) {
  Ids ids;
  for (const auto& node : update.nodes()) {
    ids.insert(mirror.FindNode(node.handle())->state.id());
  }
  for (uint32_t handle : update.poses().handles()) {
    ids.insert(mirror.FindNode(handle)->state.id());
  }
  return ids;
}

class ServerTest : public ::testing::Test {
 protected:
  void Open(const std::string& path) {
    ASSERT_TRUE(client_.ImportSession(ReadTestFile(path), "s").ok());
  }

  template <typename... Json>
  uint64_t Apply(const Json&... edits) {
    const v1::ApplyResponse reply =
        client_.Apply("s", Request(edits...)).value();
    EXPECT_FALSE(reply.has_error()) << reply.DebugString();
    return reply.revision();
  }

  std::string Saved() { return client_.Export("s", v1::FORMAT_LINTEL).value(); }
  Model Fresh() { return Model::Capture(BuildFresh(Saved())->world()); }

  std::unique_ptr<server::Server> server_ =
      server::Server::Start(StandardEngine(), {}).value();
  Client client_{server_->grpc_address().ToString(),
                 {.patience = absl::ZeroDuration()}};
};

// Two viewers of the tower, both up to date.
class TowerTest : public ServerTest {
 protected:
  void SetUp() override {
    Open("tests/benchmarks/tower.json");
    for (int i = 0; i < 2; ++i) {
      viewers_[i] = client_.Watch("s", mirrors_[i]);
      ASSERT_TRUE(viewers_[i]->Next().value().reset());
    }
    before_ = Fresh();
    ASSERT_EQ(before_.nodes.size(), 9110);
  }

  void TearDown() override {
    const Model fresh = Fresh();
    for (const Mirror& mirror : mirrors_) {
      EXPECT_EQ(MirrorDifference(mirror, fresh), "");
    }
  }

  // The next update, which must be the same for both.
  v1::SceneUpdate Next() {
    const v1::SceneUpdate update = viewers_[0]->Next().value();
    EXPECT_EQ(viewers_[1]->Next().value().SerializeAsString(),
              update.SerializeAsString());
    return update;
  }

  // The nodes in which fresh builds from before and after the edits differ.
  Ids TrulyChanged() {
    std::map<std::string, const ModelNode*> old;
    for (const ModelNode& node : before_.nodes) {
      old[node.authored->id()] = &node;
    }
    Ids ids;
    for (const ModelNode& node : Fresh().nodes) {
      const ModelNode& was = *old.at(node.authored->id());
      if (was.parts != node.parts || was.transform != node.transform ||
          was.diagnostics != node.diagnostics) {
        ids.insert(node.authored->id());
      }
    }
    return ids;
  }

  // The walls with an end at the start of the first, itself included.
  std::vector<const v1::Node*> WallsAtFirstCorner() {
    std::vector<const v1::Node*> walls;
    for (const ModelNode& node : before_.nodes) {
      const v1::Node& each = *node.authored;
      if (each.has_wall() && each.parent() == "level_000001" &&
          ToVec2(each.wall().start()) == Vec2{}) {
        walls.push_back(&each);
      }
    }
    return walls;
  }

  const v1::Node& AnInnerWall() {
    std::vector<const v1::Node*> inner;
    for (const ModelNode& node : before_.nodes) {
      if (node.authored->has_wall() &&
          node.authored->wall().thickness() < 0.3) {
        inner.push_back(node.authored.get());
      }
    }
    return *inner[inner.size() * 13 / 25];
  }

  std::string Thicken(const v1::Node& wall) {
    return absl::StrFormat("update:{node:{id:'%s', wall:{thickness:0.5}}}",
                           wall.id());
  }

  Mirror mirrors_[2];
  std::unique_ptr<client::Viewer> viewers_[2];
  Model before_;
};

TEST_F(TowerTest, ThickeningAWallSendsItAndItsTrueDependantsAlone) {
  const v1::Node& wall = AnInnerWall();
  Apply(Thicken(wall));
  const v1::SceneUpdate update = Next();
  const Ids sent = IdsIn(update, mirrors_[0]);
  EXPECT_EQ(sent, TrulyChanged());
  EXPECT_TRUE(sent.contains(wall.id()));
  EXPECT_GT(sent.size(), 1) << "its neighbours' mitres move";
  EXPECT_LE(sent.size(), 7) << "at most three other walls meet each end";
  EXPECT_EQ(update.meshes_size(), sent.size());
  EXPECT_FALSE(update.has_poses());
  RecordProperty("nodes", sent.size());
  RecordProperty("bytes", update.ByteSizeLong());
}

TEST_F(TowerTest, MovingTheBuildingSendsOneTransform) {
  const std::string wall = AnInnerWall().id();
  const auto before = mirrors_[0].WorldMatrixOf(*mirrors_[0].FindNode(wall));
  Apply(
      "update:{node:{id:'building_000000', transform:{position:{x:100}, "
      "rotation:{y:1, w:0}}}}");
  const v1::SceneUpdate update = Next();
  EXPECT_THAT(IdsIn(update, mirrors_[0]), ElementsAre("building_000000"));
  EXPECT_EQ(update.poses().handles_size(), 1);
  EXPECT_EQ(
      update.nodes_size() + update.meshes_size() + update.materials_size(), 0);
  const auto after = mirrors_[0].WorldMatrixOf(*mirrors_[0].FindNode(wall));
  EXPECT_NEAR(after[12], 100 - before[12], 1e-9);
  EXPECT_NEAR(after[14], -before[14], 1e-9);
}

TEST_F(TowerTest, DeletingAWallSquaresOffItsNeighbour) {
  const std::vector<const v1::Node*> corner = WallsAtFirstCorner();
  ASSERT_EQ(corner.size(), 2);
  // How far along the wall the vertices at its start lie.
  const auto start_of_neighbour = [&] {
    const v1::Part& part =
        mirrors_[1].FindNode(corner[1]->id())->state.parts().parts(0);
    const std::string& bytes = mirrors_[1].FindMesh(part.mesh())->positions();
    std::set<float> xs;
    for (size_t at = 0; at < bytes.size(); at += 3 * sizeof(float)) {
      float x = 0;
      std::memcpy(&x, &bytes[at], sizeof x);
      if (x < 0.2) xs.insert(x);
    }
    return xs;
  };
  EXPECT_THAT(start_of_neighbour(), ElementsAre(-0.15F, 0.15F));
  Apply(absl::StrFormat("delete:{id:'%s'}", corner[0]->id()));
  const v1::SceneUpdate update = Next();
  EXPECT_THAT(start_of_neighbour(), ElementsAre(0));
  EXPECT_EQ(IdsIn(update, mirrors_[0]), TrulyChanged());
  EXPECT_EQ(mirrors_[0].FindNode(corner[0]->id()), nullptr);
}

TEST_F(TowerTest, AViewerThatReconnectsGetsOnlyTheEditThatItMissed) {
  viewers_[1] = nullptr;
  Apply(Thicken(AnInnerWall()));
  viewers_[1] = client_.Watch("s", mirrors_[1]);
  const v1::SceneUpdate update = Next();
  EXPECT_FALSE(update.reset());
  EXPECT_EQ(IdsIn(update, mirrors_[1]), TrulyChanged());
}

TEST_F(TowerTest, ACompressedSnapshotIsTheSameAndCanBeDrawnAsItComes) {
  // Now its parent has changed since every wall.
  Apply("update:{node:{id:'level_000001', name:'Ground'}}");
  Next();
  std::vector<double> shares;
  const auto draw = [&](const Mirror& so_far, double share) {
    shares.push_back(share);
    std::vector<const Mirror::Node*> reached = so_far.ChildrenOf(nullptr);
    for (size_t i = 0; i < reached.size(); ++i) {
      for (const Mirror::Node* child : so_far.ChildrenOf(reached[i])) {
        reached.push_back(child);
      }
      const Mirror::Node& whole = *mirrors_[1].FindNode(reached[i]->state.id());
      ASSERT_EQ(so_far.WorldMatrixOf(*reached[i]),
                mirrors_[1].WorldMatrixOf(whole));
    }
    EXPECT_EQ(reached.size(), so_far.node_count());
  };
  mirrors_[0] = {};
  const auto packed =
      client_.Watch("s", mirrors_[0], {.compress = true, .on_progress = draw});
  EXPECT_NE(packed->Next()->meshes(0).positions(), "");
  ASSERT_GT(shares.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_GT(shares.front(), 0);
  EXPECT_LT(packed->bytes_received(), viewers_[1]->bytes_received() / 2);
}

TEST_F(TowerTest, RepaintingSendsNoMesh) {
  Apply("configure:{resources:{materials:{red:{color:'#ff0000'}}}}",
        absl::StrFormat("update:{node:{id:'%s', slots:{interior:'red'}}}",
                        AnInnerWall().id()));
  const v1::SceneUpdate update = Next();
  EXPECT_EQ(update.nodes_size(), 1);
  EXPECT_EQ(update.materials_size(), 1);
  EXPECT_EQ(update.meshes_size(), 0);
}

TEST_F(ServerTest, AViewerThatDoesNotReadHoldsUpNoOneAndThenSkipsAhead) {
  Open("tests/support/house.lintel.json");
  Mirror mirror;
  const auto stalled = client_.Watch("s", mirror);
  ASSERT_TRUE(stalled->Next().ok());
  // Each sends a mesh of some 40 kB: far more in all than the transport
  // buffers.
  constexpr int kEdits = 1500;
  for (int i = 0; i < kEdits; ++i) {
    Apply(absl::StrFormat("update:{node:{id:'bay', wall:{height:%f}}}",
                          3 + i * 1e-3));
  }
  int updates = 0;
  for (; mirror.revision() < kEdits; ++updates) {
    ASSERT_TRUE(stalled->Next().ok());
  }
  EXPECT_LT(updates, kEdits / 2);
  EXPECT_EQ(MirrorDifference(mirror, Fresh()), "");
}

TEST_F(ServerTest, ABadBatchIsRefusedWithItsReasonAndTheStreamGoesOn) {
  Open("tests/support/house.lintel.json");
  const std::string before = Saved();
  const std::pair<const char*, v1::EditError::Code> cases[] = {
      {"update:{node:{id:'north', wall:{height:'Infinity'}}}",
       v1::EditError::CODE_INVALID_VALUE},
      {"delete:{id:'nothing'}", v1::EditError::CODE_UNKNOWN_ID},
      {"create:{id:'north', group:{}}", v1::EditError::CODE_DUPLICATE_ID},
      {"move:{id:'north', parent:'house'}", v1::EditError::CODE_WRONG_PARENT},
      {"move:{id:'table', parent:'vase'}", v1::EditError::CODE_CYCLE},
  };
  const auto stream = client_.Edit("s");
  for (const auto& [edit, code] : cases) {
    ASSERT_TRUE(stream->Send(Request("delete:{id:'upper'}", edit)).ok());
    const v1::EditError error = stream->Receive().value().error();
    EXPECT_EQ(error.code(), code) << edit;
    EXPECT_EQ(error.edit_index(), 1);
    EXPECT_NE(error.reason(), "");
  }
  EXPECT_EQ(Saved(), before);
  ASSERT_TRUE(stream->Send(Request("delete:{id:'upper'}")).ok());
  EXPECT_EQ(stream->Receive().value().revision(), 1);
}

// Sends without waiting for replies, and watches until it has seen `total`.
void EditAndWatch(const Client& client, const std::string& session, int editor,
                  int count, uint64_t total) {
  Mirror mirror;
  const auto viewer = client.Watch(session, mirror);
  const auto stream = client.Edit(session);
  const std::jthread sender([&] {
    for (int i = 0; i < count; ++i) {
      const std::string id = absl::StrCat(editor, ".", i);
      EXPECT_TRUE(stream
                      ->Send(Request("create:{id:'" + id + "', group:{}}",
                                     "create:{id:'" + id + "+', item:{}}"))
                      .ok());
    }
  });
  uint64_t revision = 0;
  for (int i = 0; i < count; ++i) {
    const uint64_t next = stream->Receive().value().revision();
    EXPECT_GT(next, std::exchange(revision, next));
  }
  while (mirror.revision() < total) {
    ASSERT_TRUE(viewer->Next().ok());
    EXPECT_EQ(mirror.node_count(), 2 * mirror.revision()) << "half a batch";
  }
}

TEST_F(ServerTest, ManyEditorsAndViewersOfManySessionsAtOnce) {
  constexpr int kEditors = 4;
  constexpr int kBatches = 200;
  std::vector<std::jthread> threads;
  for (int session = 0; session < 6; ++session) {
    const std::string id = client_.CreateSession().value().id();
    for (int editor = 0; editor < kEditors; ++editor) {
      threads.emplace_back(EditAndWatch, client_, id, editor, kBatches,
                           kEditors * kBatches);
    }
  }
}

TEST_F(ServerTest, BatchesNodesAndMeshesMayExceedAnyMessage) {
  Open("tests/support/house.lintel.json");
  v1::ApplyRequest batch =
      Request("create:{id:'disc', parent:'ground', slab:{elevation:9}}");
  v1::Node& disc = *batch.mutable_edits(0)->mutable_create();
  (*disc.mutable_extensions())["my.Blob"] = std::string(5 << 20, 'x');
  for (int i = 0; i < 20000; ++i) {
    v1::Point& point = *disc.mutable_slab()->mutable_outline()->add_points();
    point.set_x(20 * std::cos(i * 3.14e-4));
    point.set_z(20 * std::sin(i * 3.14e-4));
  }
  ASSERT_EQ(client_.Apply("s", batch).value().revision(), 1);
  Mirror mirror;
  bool drawn = false;
  const auto draw = [&](const Mirror& so_far, double) {
    drawn = so_far.FindNode("disc") != nullptr;
  };
  ASSERT_TRUE(
      client_
          .Watch("s", mirror, {.include_authored = true, .on_progress = draw})
          ->Next()
          .ok());
  EXPECT_TRUE(drawn) << "once its pieces are whole";
  EXPECT_EQ(MirrorDifference(mirror, Fresh()), "");
  const v1::NodeUpdate& state = mirror.FindNode("disc")->state;
  EXPECT_TRUE(state.authored().SerializeAsString() == disc.SerializeAsString());
  EXPECT_GT(mirror.FindMesh(state.parts().parts(0).mesh())->ByteSizeLong(),
            4 << 20);
  EXPECT_TRUE(mirror.resources().materials().contains("brick"));
}

TEST_F(ServerTest, SessionsAreCreatedListedAndDeleted) {
  for (int i = 0; i < 150; ++i) {
    ASSERT_TRUE(client_.CreateSession(absl::StrCat(100 + i)).ok());
  }
  EXPECT_EQ(client_.ListSessions()->size(), 150) << "over two pages";
  EXPECT_TRUE(absl::IsAlreadyExists(client_.CreateSession("100").status()));
  EXPECT_TRUE(absl::IsInvalidArgument(client_.CreateSession("a\nb").status()));
  EXPECT_TRUE(absl::IsInvalidArgument(client_.ImportSession("{").status()));
  EXPECT_TRUE(absl::IsInvalidArgument(
      client_.Export("100", v1::FORMAT_UNSPECIFIED).status()));

  Mirror mirror;
  const auto viewer = client_.Watch("100", mirror);
  ASSERT_TRUE(viewer->Next().ok());
  EXPECT_EQ(client_.GetSession("100")->viewer_count(), 1);
  ASSERT_TRUE(client_.DeleteSession("100").ok());
  EXPECT_TRUE(absl::IsNotFound(viewer->Next().status()));
  EXPECT_TRUE(absl::IsNotFound(client_.Apply("100", {}).status()));
  EXPECT_TRUE(absl::IsNotFound(client_.Watch("100", mirror)->Next().status()));

  ASSERT_TRUE(client_.CreateSession("100").ok());
  EXPECT_TRUE(client_.Watch("100", mirror)->Next()->reset())
      << "a new incarnation";
}

TEST_F(ServerTest, StoppingEndsOpenStreams) {
  Open("tests/support/house.lintel.json");
  Mirror mirror;
  const auto viewer = client_.Watch("s", mirror);
  const auto stream = client_.Edit("s");
  ASSERT_TRUE(viewer->Next().ok());
  ASSERT_TRUE(stream->Send({}).ok());
  ASSERT_TRUE(stream->Receive().ok());
  ASSERT_TRUE(viewer->Next().ok());
  server_ = nullptr;
  EXPECT_TRUE(absl::IsUnavailable(viewer->Next().status()));
  // An idle stream outlives an outage, so it is its next batch that fails.
  stream->Send({}).IgnoreError();
  EXPECT_TRUE(absl::IsUnavailable(stream->Receive().status()));
}

}  // namespace
}  // namespace lintel
