// Editors and viewers of two replicas behind HAProxy, while owners are killed,
// frozen and drained, and PostgreSQL crashes.

#include <gtest/gtest.h>

#include <csignal>
#include <future>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "tests/deployment/services.h"
#include "tests/faults/traffic.h"

namespace lintel {
namespace {

using client::Client;

// More than an editor can have had under way when the fault came.
constexpr size_t kFreshReplies = 10;

class TakeoverTest : public ::testing::Test {
 protected:
  TakeoverTest() {
    Await([this] { return Client(balancer_address_).ListSessions().ok(); });
  }

  ReplicaProcess& Owner() {
    return OwnerOf(database_, "s") == one_.address() ? one_ : two_;
  }

  // Prints the time, which the docs quote. That it is bounded at all is shown
  // by the test ending.
  void Recover(Traffic& traffic, const char* fault,
               absl::FunctionRef<void()> cause) {
    traffic.AwaitReplies(kFreshReplies);
    traffic.EndRound();
    const absl::Time start = absl::Now();
    cause();
    traffic.AwaitReplies(kFreshReplies);
    std::cout << "Every editor goes on " << absl::Now() - start << " after "
              << fault << '\n';
  }

  void KillOwner(Traffic& traffic) {
    ReplicaProcess& owner = Owner();
    Recover(traffic, "a kill", [&] { owner.Stop(SIGKILL); });
    EXPECT_NE(&Owner(), &owner);
    owner.Start();
  }

  // The first thing that it meets on waking is a read, which must not be stale.
  void FreezeOwner(Traffic& traffic) {
    ReplicaProcess& owner = Owner();
    const Client direct(owner.address());
    ASSERT_TRUE(direct.GetSession("s").ok());
    Recover(traffic, "a freeze", [&] { owner.Signal(SIGSTOP); });
    const uint64_t acknowledged =
        Client(Owner().address()).GetSession("s").value().revision();
    auto read = std::async([&] { return direct.GetSession("s"); });
    owner.Signal(SIGCONT);
    EXPECT_GE(read.get().value().revision(), acknowledged);
    Await([&] { return owner.IsReady(); });
    EXPECT_NE(&Owner(), &owner);
  }

  void Disturb(Traffic& traffic) {
    // Ownership swaps each time. So each fault meets the owner both where the
    // balancer sends the calls, and behind a replica that forwards them.
    KillOwner(traffic);
    KillOwner(traffic);
    FreezeOwner(traffic);
    FreezeOwner(traffic);
    Recover(traffic, "a crash of PostgreSQL", [] {
      PostgresServer::Shared().Kill();
      PostgresServer::Shared().Start();
    });
    for (ReplicaProcess* replica : {&one_, &two_, &one_}) {
      Recover(traffic, "a drain",
              [&] { EXPECT_EQ(replica->Stop(SIGTERM), 0); });
      replica->Start();
    }
  }

  const std::string database_ = PostgresServer::Shared().NewDatabase();
  ReplicaProcess one_{database_};
  ReplicaProcess two_{database_};
  const std::string balancer_address_ = Loopback(FreePort());
  const Program balancer_{{"LINTEL_BIND_GRPC=" + balancer_address_,
                           "LINTEL_BIND_HTTP=" + Loopback(FreePort()),
                           "LINTEL_HOST_1=127.0.0.1", "LINTEL_HOST_2=127.0.0.1",
                           absl::StrCat("LINTEL_GRPC_PORT_1=", one_.grpc_port),
                           absl::StrCat("LINTEL_HTTP_PORT_1=", one_.http_port),
                           absl::StrCat("LINTEL_GRPC_PORT_2=", two_.grpc_port),
                           absl::StrCat("LINTEL_HTTP_PORT_2=", two_.http_port),
                           "haproxy", "-db", "-f", "deploy/haproxy.cfg"}};
};

TEST_F(TakeoverTest, NoBatchIsLostOrDoubledAndEveryHistoryHolds) {
  const Outcome outcome =
      RunTraffic(balancer_address_, absl::Milliseconds(10),
                 [this](Traffic& traffic) { Disturb(traffic); });
  ExpectNothingLostOrDoubled(outcome);
  ExpectEveryPromiseKept(outcome);
}

}  // namespace
}  // namespace lintel
