// Repeats, conflicts, undo and forks, on a real server with a real store.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "clients/cpp/client.h"
#include "server/server.h"
#include "server/store/archive.h"
#include "server/store/sqlite_store.h"
#include "systems/standard_engine.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

using client::Client;
using Error = v1::EditError;

v1::ApplyRequest Request(std::string_view json) {
  return FromJson<v1::ApplyRequest>(absl::StrCat("{", json, "}"));
}

v1::ApplyRequest Undoing(const v1::ApplyResponse& reply) {
  v1::ApplyRequest batch = Request("returnInverse:true");
  *batch.mutable_edits() = reply.inverse();
  return batch;
}

class SessionsTest : public ::testing::Test {
 protected:
  void SetUp() override {
    Restart();
    ASSERT_TRUE(
        client_
            .ImportSession(ReadTestFile("tests/support/house.lintel.json"), "s")
            .ok());
  }

  static std::string Folder() {
    return ::testing::TempDir() + "/" +
           ::testing::UnitTest::GetInstance()->current_test_info()->name();
  }

  void Restart() {
    server_ = nullptr;
    server_ = server::Server::Start(StandardEngine(), {.data_folder = Folder()})
                  .value();
    client_ = Client(server_->grpc_address().ToString());
  }

  // Restarts with the headers that format version 1 wrote, which name no
  // version.
  void RestartFromVersion1() {
    server_ = nullptr;
    {
      server::Metrics metrics(StandardEngine());
      server::Archive archive(server::OpenSqliteStore(Folder()).value(),
                              metrics);
      auto sessions = archive.List().value();
      for (auto& [key, header] : sessions) {
        header->clear_scene_version();
        ASSERT_TRUE(archive.PutHeader({key}, *header).ok());
      }
    }
    Restart();
  }

  v1::ApplyResponse Apply(const v1::ApplyRequest& batch) {
    return client_.Apply("s", batch).value();
  }
  v1::ApplyResponse Apply(std::string_view json) {
    return Apply(Request(json));
  }
  std::string Saved(std::string_view id = "s") {
    return client_.Export(id, v1::FORMAT_LINTEL).value();
  }

  std::unique_ptr<server::Server> server_;
  Client client_;
};

TEST_F(SessionsTest, ARepeatGetsTheFirstAnswerAlsoAfterARestart) {
  const char* const refused =
      "clientId:'c', sequence:1, edits:[{delete:{id:'box'}}]";
  const char* const accepted =
      "clientId:'c', sequence:2, returnInverse:true, edits:[{create:{id:'box', "
      "item:{}}}]";
  const v1::ApplyResponse refusal = Apply(refused);
  const v1::ApplyResponse answer = Apply(accepted);
  ASSERT_EQ(refusal.error().code(), Error::CODE_UNKNOWN_ID);
  ASSERT_EQ(answer.revision(), 1);
  for (int i = 0; i < 2; ++i, Restart()) {
    EXPECT_EQ(Apply(refused).DebugString(), refusal.DebugString())
        << "though it would now be valid";
    EXPECT_EQ(Apply(accepted).DebugString(), answer.DebugString());
  }
  EXPECT_EQ(client_.GetSession("s")->revision(), 1);
}

TEST_F(SessionsTest, AStoredForeignNodeIsBuiltWhenItsSessionOpens) {
  v1::ApplyRequest create = Request(
      "edits:[{create:{id:'case', parent:'ground', foreign:{type:'shelf'}}}, "
      "{create:{id:'jar', parent:'case', item:{}}}]");
  create.mutable_edits(0)->mutable_create()->mutable_imported()->set_pascal(
      R"({"rows":3,"metadata":{"a":1}})");
  ASSERT_EQ(Apply(create).revision(), 1);
  const auto rack = [&] { return BuildFresh(Saved())->Node("case"); };
  Restart();
  ASSERT_TRUE(rack().has_foreign());

  RestartFromVersion1();
  for (int i = 0; i < 2; ++i, Restart()) {
    EXPECT_EQ(rack().shelf().rows(), 3);
    EXPECT_EQ(rack().imported().pascal(), R"({"metadata":{"a":1}})");
  }
  ASSERT_EQ(
      Apply("edits:[{update:{node:{id:'case', shelf:{rows:5}}}}]").revision(),
      2);
  const std::string edited = Saved();
  Restart();
  EXPECT_EQ(rack().shelf().rows(), 5);
  EXPECT_TRUE(Saved() == edited);
}

TEST_F(SessionsTest, ARepeatTooOldToAnswerIsStillNotApplied) {
  for (int i = 1; i <= 257; ++i) {
    Apply(absl::StrCat("clientId:'c', sequence:", i));
  }
  Restart();
  EXPECT_EQ(Apply("clientId:'c', sequence:1").error().code(),
            Error::CODE_ANSWER_FORGOTTEN);
  EXPECT_EQ(Apply("clientId:'c', sequence:2").revision(), 2);
  EXPECT_EQ(Apply("clientId:'c'").error().field(), "sequence");
}

TEST_F(SessionsTest, AWrongExpectedRevisionAborts) {
  EXPECT_EQ(Apply("expectedRevision:0").revision(), 1);
  EXPECT_TRUE(absl::IsAborted(
      client_.Apply("s", Request("expectedRevision:0")).status()));
  const auto stream = client_.Edit("s");
  for (const int expected : {0, 1, 2}) {
    ASSERT_TRUE(
        stream->Send(Request(absl::StrCat("expectedRevision:", expected)))
            .ok());
  }
  EXPECT_EQ(stream->Receive()->error().code(), Error::CODE_ABORTED);
  EXPECT_EQ(stream->Receive()->revision(), 2);
  EXPECT_EQ(stream->Receive()->revision(), 3);
}

TEST_F(SessionsTest, UndoSparesAnotherClientsEditAndCanBeRedone) {
  const char* const theirs =
      "edits:[{update:{node:{id:'north', extensions:{b:'AA=='}, "
      "wall:{height:4}}}}]";
  ASSERT_TRUE(client_.ForkSession("s", "theirs").ok());
  ASSERT_TRUE(client_.Apply("theirs", Request(theirs)).ok());
  const v1::ApplyResponse done = Apply(
      "returnInverse:true, edits:[{update:{node:{id:'north', "
      "extensions:{a:'AA=='}, wall:{thickness:0.5}}}}, {delete:{id:'upper'}}]");
  Apply(theirs);
  const std::string both = Saved();
  const v1::ApplyResponse undone = Apply(Undoing(done));
  EXPECT_TRUE(Saved() == Saved("theirs"));
  Apply(Undoing(undone));
  EXPECT_TRUE(Saved() == both);
}

TEST_F(SessionsTest, UndoIsRefusedWhileItWouldDeleteANodeThatCameLater) {
  const std::string before = Saved();
  const v1::ApplyResponse done = Apply(
      "returnInverse:true, edits:[{create:{id:'shelf', group:{}}}, "
      "{create:{id:'mine', parent:'shelf', box:{}}}]");
  Apply(
      "edits:[{create:{id:'theirs', parent:'mine', box:{}}}, "
      "{move:{id:'porthole', parent:'north'}}]");
  const std::string both = Saved();
  const Error error = Apply(Undoing(done)).error();
  EXPECT_EQ(error.code(), Error::CODE_CONFLICT);
  EXPECT_EQ(error.node(), "mine");
  EXPECT_EQ(error.reason(),
            "now holds \"theirs\", which would be deleted with it");
  EXPECT_TRUE(Saved() == both);

  Apply(
      "edits:[{delete:{id:'theirs'}}, {move:{id:'porthole', parent:'south'}}]");
  EXPECT_TRUE(Apply(Undoing(done)).has_revision());
  EXPECT_TRUE(Saved() == before);
}

TEST_F(SessionsTest, UndoIsRefusedIfItWouldDropAnEntryThatCameLater) {
  const auto set_bands = [&](std::string_view heights) {
    return Apply(
        absl::StrCat("returnInverse:true, edits:[{update:{node:{id:'north', "
                     "wall:{bandHeights:",
                     heights, "}}}}]"));
  };
  const v1::ApplyResponse first = set_bands("[1]");
  const v1::ApplyResponse second = set_bands("[1, 0.5]");
  const Error error = Apply(Undoing(first)).error();
  EXPECT_EQ(error.code(), Error::CODE_CONFLICT);
  EXPECT_EQ(error.field(), "wall.band_heights");
  EXPECT_TRUE(Apply(Undoing(second)).has_revision());
  EXPECT_TRUE(Apply(Undoing(first)).has_revision());

  const auto set_outline = [&](std::string_view points) {
    return Apply(
        absl::StrCat("returnInverse:true, edits:[{update:{node:{id:'terrace', "
                     "slab:{outline:{points:[{}, {x:1}, ",
                     points, "]}}}}}]"));
  };
  const v1::ApplyResponse triangle = set_outline("{z:1}");
  set_outline("{x:1, z:1}, {z:1}");
  EXPECT_EQ(Apply(Undoing(triangle)).error().field(), "slab.outline.points");
}

TEST_F(SessionsTest, AnInverseMayExceedAnyMessage) {
  v1::ApplyRequest batch = Request("edits:[{create:{id:'big', group:{}}}]");
  (*batch.mutable_edits(0)->mutable_create()->mutable_extensions())["my.Blob"] =
      std::string(5 << 20, 'x');
  Apply(batch);
  const std::string before = Saved();
  const auto stream = client_.Edit("s");
  ASSERT_TRUE(
      stream->Send(Request("returnInverse:true, edits:[{delete:{id:'big'}}]"))
          .ok());
  ASSERT_TRUE(stream->Send(Undoing(stream->Receive().value())).ok());
  const v1::ApplyResponse undone = stream->Receive().value();
  EXPECT_TRUE(Saved() == before);
  Apply(Undoing(Apply(Undoing(undone))));
  EXPECT_TRUE(Saved() == before);
}

TEST_F(SessionsTest, OthersLargeInversesDoNotPushAnAnswerOut) {
  const char* const mine = "clientId:'c', sequence:1";
  Apply(mine);
  v1::ApplyRequest batch = Request("edits:[{create:{id:'big', group:{}}}]");
  batch.mutable_edits(0)->mutable_create()->set_name(
      std::string(23 << 20, 'x'));
  for (int i = 0; i < 3; ++i) {
    Apply(batch);
    Apply("returnInverse:true, edits:[{delete:{id:'big'}}]");
  }
  EXPECT_EQ(Apply(mine).revision(), 1);
}

TEST_F(SessionsTest, BuildGivesWhatASessionWouldAndKeepsNothing) {
  const std::string house = ReadTestFile("tests/support/house.lintel.json");
  EXPECT_EQ(client_.Build(house, v1::FORMAT_GLB).value().file,
            client_.Export("s", v1::FORMAT_GLB).value());

  // Several messages each way, and a warning.
  std::string nodes = R"({"id":"lost","parent":"nowhere","group":{}})";
  for (int i = 0; i < 30'000; ++i) {
    absl::StrAppend(&nodes, R"(,{"group":{},"id":")", i, std::string(100, 'x'),
                    "\"}");
  }
  const client::BuiltModel large =
      client_.Build("{\"nodes\":[" + nodes + "]}", v1::FORMAT_LINTEL).value();
  EXPECT_EQ(BuildFresh(large.file)->world().scene().size(), 30'001);
  ASSERT_EQ(large.warnings.size(), 1);
  EXPECT_THAT(large.warnings[0].message(), ::testing::HasSubstr("nowhere"));

  EXPECT_TRUE(
      absl::IsInvalidArgument(client_.Build("[", v1::FORMAT_GLB).status()));
  EXPECT_TRUE(absl::IsInvalidArgument(
      client_.Build(house, v1::FORMAT_UNSPECIFIED).status()));
  EXPECT_EQ(client_.ListSessions()->size(), 1);
}

TEST_F(SessionsTest, AForkIsStoredAndGoesItsOwnWay) {
  Apply("edits:[{delete:{id:'sofa'}}]");
  const std::string forked = Saved();
  EXPECT_EQ(client_.ForkSession("s", "copy")->revision(), 0);
  EXPECT_TRUE(absl::IsAlreadyExists(client_.ForkSession("s", "s").status()));
  Apply("edits:[{delete:{id:'upper'}}]");
  ASSERT_TRUE(client_.DeleteSession("s").ok());
  Restart();
  EXPECT_TRUE(Saved("copy") == forked);
  EXPECT_TRUE(absl::IsNotFound(client_.GetSession("s").status()));
}

TEST_F(SessionsTest, AClientGivesUpAtItsDeadlineOrWhenItsPatienceEnds) {
  const std::string address = server_->grpc_address().ToString();
  EXPECT_TRUE(absl::IsDeadlineExceeded(
      Client(address, {.timeout = absl::ZeroDuration()})
          .Apply("s", {})
          .status()));
  EXPECT_EQ(client_.GetSession("s")->revision(), 0);
  const Client hasty(address, {.patience = absl::Milliseconds(50)});
  ASSERT_TRUE(hasty.GetSession("s").ok());
  server_ = nullptr;
  EXPECT_TRUE(absl::IsUnavailable(hasty.GetSession("s").status()));
}

}  // namespace
}  // namespace lintel
