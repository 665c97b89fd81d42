// Replicas on PostgreSQL as it is run in earnest: with a standby, behind
// PgBouncer, and near its limit of connections.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <deque>
#include <future>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "clients/cpp/client.h"
#include "server/store/postgres.h"
#include "tests/deployment/services.h"
#include "tests/faults/history.h"

namespace lintel {
namespace {

using client::Client;

// Returns a client that repeats no call.
Client ImpatientOf(const ReplicaProcess& replica) {
  return Client(replica.address(), {.patience = absl::ZeroDuration()});
}

class DatabaseTest : public ::testing::Test {
 protected:
  void Execute(const std::string& sql) { ASSERT_TRUE(direct_.Run(sql).ok()); }
  int64_t Count(const std::string& rows) {
    return direct_.Run("SELECT count(*) FROM " + rows).value().Number(0, 0);
  }
  // Returns how many other connections to the database meet the condition.
  int64_t CountConnections(const std::string& condition = "true") {
    return Count(
        "pg_stat_activity WHERE datname = current_database() AND backend_type "
        "= 'client backend' AND pid <> pg_backend_pid() AND " +
        condition);
  }

  PostgresServer& primary_ = PostgresServer::Shared();
  const std::string url_ = primary_.NewDatabase();
  server::Postgres direct_{url_, 1};
};

class StandbyTest : public DatabaseTest {
 protected:
  StandbyTest() {
    EXPECT_TRUE(client_.ImportSession(kStartingScene, "s").ok());
    EXPECT_TRUE(client_.Apply("s", StepOf(0, 1)).ok());
  }

  // Each of the replica's pools looks for another server during the outage.
  void KillPrimary() {
    primary_.Kill();
    EXPECT_FALSE(ImpatientOf(replica_).Apply("s", StepOf(0, 2)).ok());
    Await([&] { return !replica_.IsReady(); });
    EXPECT_FALSE(ImpatientOf(replica_).ListSessions().ok());
  }

  void ExpectToGoOn() {
    Await([&] { return replica_.IsReady(); });
    EXPECT_EQ(client_.Apply("s", StepOf(0, 2)).value().revision(), 2);
    EXPECT_TRUE(client_.CreateSession("new").ok());
  }

  PostgresServer standby_{&primary_};
  ReplicaProcess replica_{
      WithHosts(url_, Loopback(primary_.port) + "," + Loopback(standby_.port))};
  const Client client_{replica_.address()};
};

TEST_F(StandbyTest, AfterAnOutageAReplicaReturnsToThePrimary) {
  KillPrimary();
  primary_.Start();
  ExpectToGoOn();
}

TEST_F(StandbyTest, AfterAFailoverAReplicaMovesToTheNewPrimary) {
  const std::string written =
      direct_.Run("SELECT pg_current_wal_lsn()::text").value().Bytes(0, 0);
  Await([&] {
    return Count("pg_stat_replication WHERE flush_lsn >= '" + written + "'") >
           0;
  });
  KillPrimary();
  standby_.Promote();
  ExpectToGoOn();
  primary_.Start();
}

TEST_F(StandbyTest, AReplicaStartsOnThePrimaryThoughTheStandbyIsNamedFirst) {
  const ReplicaProcess other(
      WithHosts(url_, Loopback(standby_.port) + "," + Loopback(primary_.port)));
  EXPECT_TRUE(Client(other.address()).CreateSession("new").ok());
}

class PoolerTest : public DatabaseTest {
 protected:
  // Returns once the pooler has several connections to choose from.
  void FillPool() {
    server::Postgres pooled(pooled_url_, 1);
    Await(
        [&] { return pooled.Run("SELECT 1").ok() && CountConnections() >= 4; });
  }

  const Pooler pooler_;
  const std::string pooled_url_ = WithHosts(url_, Loopback(pooler_.port));
};

TEST_F(PoolerTest, ReplicasStartAndShareSessionsAndLeaveNoLock) {
  FillPool();
  const ReplicaProcess first(pooled_url_);
  ASSERT_EQ(Count("pg_locks WHERE locktype = 'advisory'"), 0);
  const ReplicaProcess second(pooled_url_);
  ASSERT_TRUE(Client(first.address()).ImportSession(kStartingScene, "s").ok());
  // Its record spans many of the pooler's buffers.
  v1::ApplyRequest batch = StepOf(0, 1);
  batch.mutable_edits(1)->mutable_create()->set_name(std::string(20'000, 'x'));
  EXPECT_EQ(Client(second.address()).Apply("s", batch).value().revision(), 1);
}

TEST_F(PoolerTest, EveryCommitHasItsSettingsAndSurvivesACrash) {
  Execute("ALTER DATABASE " + url_.substr(url_.rfind('/') + 1) +
          " SET default_transaction_isolation = serializable");
  ReplicaProcess replica(pooled_url_);
  Execute(
      "ALTER TABLE lintel_records ADD CHECK ("
      "current_setting('synchronous_commit') = 'on' AND "
      "current_setting('transaction_isolation') = 'read committed')");
  const Client client(replica.address());
  ASSERT_TRUE(client.ImportSession(kStartingScene, "s").ok());
  FillPool();
  for (int step = 1; step <= 20; ++step) {
    ASSERT_TRUE(ImpatientOf(replica).Apply("s", StepOf(0, step)).ok());
  }
  primary_.Kill();
  replica.Stop(SIGKILL);
  primary_.Start();
  // The pooler refuses logins for a while after one has failed.
  Await([&] { return server::Postgres(pooled_url_, 1).Run("SELECT 1").ok(); });
  replica.Start();
  EXPECT_EQ(client.GetSession("s").value().revision(), 20);
}

TEST_F(PoolerTest, ClientsAreNotToldWhatThePoolerSays) {
  const ReplicaProcess replica(pooled_url_, {"--lease=10m"});
  const Client client = ImpatientOf(replica);
  ASSERT_TRUE(client.ListSessions().ok());
  primary_.Kill();
  for (int call = 0; call < 2; ++call) {
    const absl::Status status = client.ListSessions().status();
    EXPECT_TRUE(absl::IsUnavailable(status));
    EXPECT_THAT(std::string(status.message()),
                ::testing::ContainsRegex(
                    "the database (cannot be reached|failed( with SQLSTATE "
                    "[0-9A-Z]+)?)\\)$"));
  }
  primary_.Start();
  Await([&] { return client.ListSessions().ok(); });
}

class ConnectionsTest : public DatabaseTest {
 protected:
  // Twelve, and one more during a rollout.
  static constexpr int kReplicas = 13;
  static constexpr int kCalls = 4;

  static std::string IdOf(int replica, int call) {
    return absl::StrCat(replica, "-", call);
  }

  // Makes sessions that no replica owns.
  void MakeSessions() {
    ReplicaProcess maker(url_);
    const Client client(maker.address());
    for (int i = 0; i < kReplicas * kCalls; ++i) {
      ASSERT_TRUE(client.CreateSession(IdOf(i / kCalls, i % kCalls)).ok());
    }
    ASSERT_EQ(maker.Stop(SIGTERM), 0);
  }

  // Holds up the calls with a lock on `table`, until each replica has `waiting`
  // connections that wait for it. Every call must then succeed.
  template <typename Call>
  void Crowd(const std::string& table, int waiting, Call call) {
    auto lock = std::async(std::launch::async, [&] {
      return server::Postgres(url_, 1)
          .Run("DO 'BEGIN LOCK " + table + "; PERFORM pg_sleep(600); END'")
          .ok();
    });
    Await([&] { return CountConnections("wait_event = 'PgSleep'") == 1; });
    std::vector<std::future<absl::Status>> calls;
    calls.reserve(kReplicas * kCalls);
    for (int i = 0; i < kReplicas * kCalls; ++i) {
      calls.push_back(std::async(std::launch::async, call,
                                 ImpatientOf(replicas_[i / kCalls]),
                                 IdOf(i / kCalls, i % kCalls)));
    }
    Await([&] {
      return CountConnections("wait_event_type = 'Lock'") >=
             kReplicas * waiting;
    });
    Execute(
        "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE "
        "wait_event = 'PgSleep' AND datname = current_database()");
    for (auto& each : calls) EXPECT_EQ(each.get(), absl::OkStatus());
  }

  std::deque<ReplicaProcess> replicas_;
};

TEST_F(ConnectionsTest, ThirteenBusyReplicasFitTheDefaultLimit) {
  ASSERT_EQ(
      Count("pg_settings WHERE name = 'max_connections' AND setting = '100'"),
      1);
  MakeSessions();
  for (int i = 0; i < kReplicas; ++i) {
    replicas_.emplace_back(url_, std::vector<std::string>{"--lease=1m"});
  }
  Crowd("lintel_sessions", 4, [](const Client& client, const std::string& id) {
    return client.GetSession(id).status();
  });
  Crowd("lintel_records", 2, [](const Client& client, const std::string& id) {
    return client.Export(id, v1::FORMAT_LINTEL).status();
  });
  // A connection that held a lock may not have ended yet.
  EXPECT_LE(CountConnections("query NOT LIKE '%pg_sleep%'"), kReplicas * 6);
}

}  // namespace
}  // namespace lintel
