// The store's contract and its directory, on a real PostgreSQL.

#include "server/store/postgres.h"

#include <gmock/gmock.h>

#include <array>
#include <future>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/store/directory.h"
#include "server/store/postgres_store.h"
#include "tests/deployment/services.h"
#include "tests/support/store_contract.h"

namespace lintel::server {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

Opener InNewDatabase() {
  return [url = PostgresServer::Shared().NewDatabase()] {
    return OpenPostgresStore(url).value();
  };
}

INSTANTIATE_TEST_SUITE_P(Postgres, StoreContract,
                         ::testing::Values(InNewDatabase));

class DirectoryTest : public ::testing::Test {
 protected:
  ReplicaId Join(absl::Duration lease = absl::Hours(1)) {
    return directory_.Join("somewhere", lease).value();
  }
  Claim Take(ReplicaId replica, const char* id = "s") {
    return {{"t", id}, directory_.Take({"t", id}, replica, true).value().fence};
  }
  absl::Status Write(const Claim& claim, const char* header) {
    const Store::Write write = {claim, header};
    return store_->Commit({&write});
  }

  const std::string url_ = PostgresServer::Shared().NewDatabase();
  const std::unique_ptr<Store> store_ = OpenPostgresStore(url_).value();
  Directory& directory_ = *store_->directory();
};

TEST_F(DirectoryTest, AnExpelledOwnerCanNeitherWriteNorReadNorRelease) {
  const ReplicaId late = Join(absl::ZeroDuration());
  const ReplicaId next = Join();
  const Claim old = Take(late);
  ASSERT_TRUE(Write(old, "first").ok());
  EXPECT_EQ(directory_.Take(old.key, next, false)->owner.id, late);

  EXPECT_THAT(directory_.Renew(next, absl::Milliseconds(1)).value(),
              ElementsAre(next));
  EXPECT_TRUE(absl::IsAborted(directory_.Renew(late, absl::Hours(1)).status()));
  EXPECT_GT(Take(next).fence, old.fence);
  EXPECT_TRUE(absl::IsAborted(Write(old, "second")));
  EXPECT_TRUE(absl::IsAborted(Write(old, "")));
  EXPECT_TRUE(absl::IsAborted(store_->ReadRecords(old).status()));
  ASSERT_TRUE(directory_.Release(old).ok());
  EXPECT_EQ(directory_.Find(old.key)->owner.id, next);
  EXPECT_EQ(directory_.Find(old.key)->header, "first");
}

TEST_F(DirectoryTest, OneStaleFenceFailsAWholeCommit) {
  const ReplicaId self = Join();
  const Store::Write good = {Take(self, "a"), "header"};
  const Store::Write stale = {Take(self, "b"), "header"};
  Take(self, "b");
  EXPECT_TRUE(absl::IsAborted(store_->Commit({&good, &stale})));
  EXPECT_THAT(store_->ReadHeaders().value(), IsEmpty());
}

TEST_F(DirectoryTest, AFenceOutlivesTheSessionThatItWasFor) {
  const ReplicaId self = Join();
  const Claim first = Take(self);
  ASSERT_TRUE(Write(first, "").ok());
  Take(self);
  EXPECT_TRUE(absl::IsAborted(Write(first, "header")));
}

TEST_F(DirectoryTest, OfRivalsForASessionExactlyOneWins) {
  for (int round = 0; round < 20; ++round) {
    const std::vector<ReplicaId> rivals = {Join(), Join(), Join(), Join()};
    std::vector<std::future<bool>> results;
    results.reserve(rivals.size());
    for (const ReplicaId rival : rivals) {
      results.push_back(std::async(std::launch::async, [=, this] {
        return directory_.Take({"t", "s"}, rival, true)->owner.id == rival;
      }));
    }
    ASSERT_EQ(std::ranges::count_if(results, &std::future<bool>::get), 1);
    for (const ReplicaId rival : rivals) {
      ASSERT_TRUE(directory_.Leave(rival).ok());
    }
  }
}

TEST_F(DirectoryTest, AfterTheDatabaseRestartsEveryReplicaHasALeaseToReturnIn) {
  const ReplicaId late = Join(absl::ZeroDuration());
  const ReplicaId prompt = Join();
  PostgresServer::Shared().Kill();
  EXPECT_TRUE(absl::IsUnavailable(directory_.Find({"t", "s"}).status()));
  PostgresServer::Shared().Start();
  EXPECT_EQ(directory_.Renew(prompt, absl::Hours(1)).value().size(), 2);
  EXPECT_TRUE(directory_.Renew(late, absl::Hours(1)).ok());
}

TEST_F(DirectoryTest, OnlyTheOperatorIsToldWhereALostDatabaseIs) {
  PostgresServer::Shared().Kill();
  EXPECT_THAT(directory_.Find({"t", "s"}).status().message(),
              Not(HasSubstr("127.0.0.1")));
  EXPECT_THAT(OpenPostgresStore(url_).status().message(),
              HasSubstr("127.0.0.1"));
  PostgresServer::Shared().Start();
}

TEST_F(DirectoryTest, ADatabaseFromAnEarlierReleaseTakesTheCurrentVersion) {
  Postgres database(url_, 1);
  ASSERT_TRUE(database.Run("UPDATE lintel_format SET version = 1").ok());
  ASSERT_TRUE(OpenPostgresStore(url_).ok());
  EXPECT_EQ(database.Run("SELECT version FROM lintel_format")->Number(0, 0),
            kStoreFormatVersion);
}

TEST_F(DirectoryTest, ADatabaseFromALaterReleaseIsRefused) {
  ASSERT_TRUE(
      Postgres(url_, 1).Run("UPDATE lintel_format SET version = 99").ok());
  EXPECT_THAT(OpenPostgresStore(url_).status().message(),
              HasSubstr("format version 99"));
}

TEST(PostgresTest, ReplicasMayStartTogetherOnAnEmptyDatabase) {
  const std::string url = PostgresServer::Shared().NewDatabase();
  std::array<std::future<absl::Status>, 4> opened;
  for (auto& each : opened) {
    each = std::async(std::launch::async,
                      [&] { return OpenPostgresStore(url).status(); });
  }
  for (auto& each : opened) EXPECT_EQ(each.get(), absl::OkStatus());
}

TEST(PostgresTest, AnErrorNeverQuotesThePassword) {
  for (const char* password : {"hunter2", "hunter2%zz"}) {
    const absl::Status status =
        OpenPostgresStore(absl::StrCat("postgresql://me:", password, "@",
                                       Loopback(FreePort()), "/db"))
            .status();
    EXPECT_FALSE(status.ok());
    EXPECT_THAT(status.message(), Not(HasSubstr("hunter2")));
  }
}

TEST(PostgresTest, AStatementWithNoAnswerFailsAndTheNextReconnects) {
  server::Postgres impatient(PostgresServer::Shared().NewDatabase(), 1,
                             absl::Seconds(1));
  EXPECT_TRUE(
      absl::IsUnavailable(impatient.Run("SELECT pg_sleep(600)").status()));
  EXPECT_TRUE(impatient.Run("SELECT 1").ok());
}

TEST(PostgresTest, AnErrorNeverQuotesTheDatabaseAndLeavesNoTransactionOpen) {
  Postgres database(PostgresServer::Shared().NewDatabase(), 1);
  EXPECT_EQ(database.Run("DO 'BEGIN RAISE ''db.internal''; END'").status(),
            absl::UnavailableError("the database failed with SQLSTATE P0001"));
  EXPECT_TRUE(database.Run("SELECT 1").ok());
}

TEST(PostgresTest, AStatementFailsIfOnlyItsCommitDoes) {
  Postgres database(PostgresServer::Shared().NewDatabase(), 1);
  ASSERT_TRUE(
      database.Run("CREATE TABLE t (n int UNIQUE INITIALLY DEFERRED)").ok());
  EXPECT_FALSE(database.Run("INSERT INTO t VALUES (1), (1)").ok());
}

TEST(PostgresTest, AUrlWhosePasswordWouldBeQuotedIsRefused) {
  for (const char* url :
       {"postgresql://u:p@ss@db/l", "postgresql://u:abc/def@db/l"}) {
    EXPECT_FALSE(server::Postgres::CheckUrl(url).ok()) << url;
  }
  EXPECT_TRUE(
      server::Postgres::CheckUrl("postgresql://u:p%40ss@a:1,b:2/l").ok());
}

}  // namespace
}  // namespace lintel::server
