// Two replicas on one database, called with no regard for which owns what.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <future>

#include "absl/strings/str_cat.h"
#include "clients/cpp/client.h"
#include "server/store/postgres.h"
#include "tests/deployment/services.h"
#include "tests/faults/history.h"
#include "tests/support/compare.h"

namespace lintel {
namespace {

using client::Client;
using ::testing::ElementsAre;

std::vector<std::string> IdsOf(const Client& client) {
  const std::vector<v1::Session> sessions = client.ListSessions().value();
  std::vector<std::string> ids;
  ids.reserve(sessions.size());
  for (const v1::Session& session : sessions) {
    ids.push_back(session.id());
  }
  return ids;
}

class ReplicasTest : public ::testing::Test {
 protected:
  void Start(const std::vector<std::string>& flags = {},
             const client::ClientOptions& options = {}) {
    one_ = Client(first_.emplace(database_, flags).address(), options);
    two_ = Client(second_.emplace(database_, flags).address(), options);
  }
  int Lintel(std::vector<std::string> words) const {
    words.insert(words.begin(),
                 {"LINTEL_DATABASE=" + database_, "clients/cli/lintel"});
    return Program(words).Wait();
  }

  const std::string database_ = PostgresServer::Shared().NewDatabase();
  std::optional<ReplicaProcess> first_;
  std::optional<ReplicaProcess> second_;
  Client one_;
  Client two_;
};

TEST_F(ReplicasTest, EveryCallReachesTheOwnerAndNoSecondCopyStarts) {
  Start();
  ASSERT_TRUE(one_.ImportSession(kStartingScene, "s").ok());
  client::Mirror mirror;
  const auto viewer = two_.Watch("s", mirror);
  ASSERT_TRUE(viewer->Next().ok());
  EXPECT_EQ(one_.GetSession("s")->viewer_count(), 1);

  const auto stream = two_.Edit("s");
  EXPECT_EQ(two_.Apply("s", StepOf(0, 1))->revision(), 1);
  ASSERT_TRUE(stream->Send(StepOf(0, 2)).ok());
  EXPECT_EQ(stream->Receive()->revision(), 2);
  EXPECT_EQ(one_.Apply("s", StepOf(0, 3))->revision(), 3);
  while (mirror.revision() < 3) ASSERT_TRUE(viewer->Next().ok());
  EXPECT_EQ(two_.Query("s", "Wall")->size(), 1);
  EXPECT_EQ(*two_.Export("s", v1::FORMAT_GLB),
            *one_.Export("s", v1::FORMAT_GLB));
  EXPECT_EQ(two_.ForkSession("s", "fork")->node_count(), mirror.node_count());
  EXPECT_EQ(OwnerOf(database_, "s"), first_->address());
  EXPECT_THAT(IdsOf(two_), ElementsAre("fork", "s"));

  EXPECT_TRUE(absl::IsAlreadyExists(two_.CreateSession("s").status()));
  EXPECT_TRUE(two_.DeleteSession("s").ok());
  EXPECT_TRUE(absl::IsNotFound(viewer->Next().status()));
  EXPECT_TRUE(absl::IsNotFound(one_.GetSession("s").status()));
  EXPECT_TRUE(absl::IsInvalidArgument(one_.GetSession("no such id").status()));
  EXPECT_EQ(two_.CreateSession("s")->revision(), 0);
}

TEST_F(ReplicasTest, ALargeBatchIsUploadedToTheOwner) {
  Start();
  ASSERT_TRUE(one_.CreateSession("s").ok());
  v1::ApplyRequest batch;
  for (int i = 0; i < 30'000; ++i) {
    v1::Node& node = *batch.add_edits()->mutable_create();
    node.set_id(absl::StrCat(i, std::string(100, 'x')));
    node.mutable_group();
  }
  EXPECT_EQ(two_.Apply("s", batch).value().revision(), 1);
  const std::string file = two_.Export("s", v1::FORMAT_LINTEL).value();
  EXPECT_EQ(two_.ImportSession(file, "copy").value().node_count(), 30'000);
}

TEST_F(ReplicasTest,
       OfTwoCreationsAtOnceOneSucceedsAndAFailedOneLeavesNothing) {
  Start();
  for (int i = 0; i < 20; ++i) {
    const std::string id = std::to_string(i);
    auto rival = std::async(std::launch::async,
                            [&] { return one_.CreateSession(id).status(); });
    EXPECT_THAT((std::array{two_.CreateSession(id).status().code(),
                            rival.get().code()}),
                ::testing::UnorderedElementsAre(
                    absl::StatusCode::kOk, absl::StatusCode::kAlreadyExists));
  }
  EXPECT_TRUE(absl::IsInvalidArgument(one_.ImportSession("[", "bad").status()));
  EXPECT_TRUE(absl::IsNotFound(two_.GetSession("bad").status()));
  EXPECT_TRUE(two_.CreateSession("bad").ok());
}

TEST_F(ReplicasTest, AnEphemeralSessionIsSharedAndEndsWithItsOwner) {
  Start();
  const auto ephemeral = FromJson<v1::SessionOptions>("{ephemeral:true}");
  ASSERT_TRUE(
      one_.ImportSession(kStartingScene, "s", v1::UNITS_METRES, ephemeral)
          .ok());
  EXPECT_EQ(two_.Apply("s", StepOf(0, 1))->revision(), 1);
  EXPECT_TRUE(two_.ListSessions().value().at(0).ephemeral());
  ASSERT_EQ(first_->Stop(SIGTERM), 0);
  Await([&] { return IdsOf(two_).empty(); });
  EXPECT_TRUE(absl::IsNotFound(two_.GetSession("s").status()));
}

TEST_F(ReplicasTest, AnIdleSessionIsGivenBackAndStillCountsAndExpires) {
  Start({"--idle-time=0s", "--max-sessions=2"});
  ASSERT_TRUE(one_.ImportSession(kStartingScene, "kept").ok());
  ASSERT_TRUE(one_.CreateSession("brief").ok());
  Await([&] { return OwnerOf(database_, "brief").empty(); });
  second_->Stop(SIGTERM);
  second_->Start();
  EXPECT_TRUE(absl::IsResourceExhausted(two_.CreateSession("third").status()));
  ASSERT_TRUE(two_.UpdateSession(FromJson<v1::UpdateSessionRequest>(
                                     "{sessionId:'brief',ttl:'3s'}"))
                  .ok());
  Await([&] { return IdsOf(two_).size() == 1; });
  EXPECT_EQ(two_.Apply("kept", StepOf(0, 1))->revision(), 1);
}

// As when a commit is made but its answer is lost, or another replica has been
// and gone: what is in memory can no longer be trusted.
TEST_F(ReplicasTest, AnOwnerWhoseFenceFailsReadsTheSessionAgain) {
  Start();
  ASSERT_TRUE(one_.ImportSession(kStartingScene, "s").ok());
  ASSERT_TRUE(server::Postgres(database_, 1)
                  .Run("UPDATE lintel_sessions SET owner = 0")
                  .ok());
  EXPECT_EQ(two_.Apply("s", StepOf(0, 1))->revision(), 1);
  EXPECT_EQ(one_.Apply("s", StepOf(0, 2))->revision(), 2);
  EXPECT_EQ(OwnerOf(database_, "s"), second_->address());
  EXPECT_TRUE(first_->IsReady());
}

TEST_F(ReplicasTest, AForwardedCallKeepsItsTokenAndTravelsByMutualTls) {
  const std::string key = ::testing::TempDir() + "/key.pem";
  const std::string certificate = ::testing::TempDir() + "/certificate.pem";
  const std::string tokens = ::testing::TempDir() + "/tokens";
  ASSERT_EQ(Program({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc",
                     "-subj", "/CN=lintel", "-addext",
                     "subjectAltName=IP:127.0.0.1,DNS:replicas", "-keyout", key,
                     "-out", certificate})
                .Wait(),
            0);
  std::ofstream(tokens) << "token 0123456789abcdef oak edit\n"
                           "token fedcba9876543210 elm admin\n";
  const std::string pem = ReadTestFile(certificate);
  client::ClientOptions options = {"0123456789abcdef",
                                   {{pem, pem, ReadTestFile(key)}}};
  Start({"--tls-cert", certificate, "--tls-key", key, "--tls-client-ca",
         certificate, "--peer-ca", certificate, "--peer-name=replicas",
         "--tokens", tokens},
        options);
  ASSERT_TRUE(one_.ImportSession(kStartingScene, "s").ok());
  EXPECT_EQ(two_.Apply("s", StepOf(0, 1)).value().revision(), 1);
  EXPECT_TRUE(absl::IsPermissionDenied(two_.DeleteSession("s")));
  options.token = "fedcba9876543210";
  EXPECT_TRUE(
      absl::IsNotFound(Client(second_->address(), options).DeleteSession("s")));
  options.token = "";
  EXPECT_TRUE(absl::IsUnauthenticated(
      Client(second_->address(), options).GetSession("s").status()));
}

TEST_F(ReplicasTest, MigrationKeepsScenesAndAnswersAndReplacesNothing) {
  const std::string folder = ::testing::TempDir() + "/stored";
  EXPECT_NE(Lintel({"migrate", "--data", folder}), 0);
  std::filesystem::create_directory(folder);
  for (const char* name : {"/lintel.db", "/lintel.db-wal"}) {
    std::ofstream(folder + name)
        << ReadTestFile(absl::StrCat("tests/stored/v1", name));
  }
  Start();
  ASSERT_TRUE(one_.CreateSession("house").ok());
  EXPECT_NE(Lintel({"migrate", "--data", folder}), 0);
  EXPECT_EQ(one_.GetSession("house")->node_count(), 0);
  ASSERT_TRUE(one_.DeleteSession("house").ok());

  ASSERT_EQ(Lintel({"migrate", "--data", folder}), 0);
  EXPECT_EQ(two_.GetSession("house").value().labels().at("client"), "Müller");
  EXPECT_EQ(*one_.Export("house", v1::FORMAT_GLB),
            one_.Build(ReadTestFile("tests/stored/v1/house.lintel.json"),
                       v1::FORMAT_GLB)
                .value()
                .file);
  const auto repeat =
      FromJson<v1::ApplyRequest>("{clientId:'first',sequence:1}");
  EXPECT_EQ(one_.Apply("house", repeat)->revision(), 7);
  EXPECT_EQ(one_.Apply("house", {})->revision(), 8);
  EXPECT_EQ(Lintel({"migrate", "--data", folder}), 0);
  EXPECT_EQ(one_.GetSession("house")->revision(), 8);
}

}  // namespace
}  // namespace lintel
