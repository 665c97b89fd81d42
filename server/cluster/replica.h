#ifndef LINTEL_SERVER_CLUSTER_REPLICA_H_
#define LINTEL_SERVER_CLUSTER_REPLICA_H_

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "server/cluster/router.h"
#include "server/options.h"
#include "server/process/ticker.h"

namespace lintel::server {

// The part of a server that shares a database with others: it renews the
// server's lease, and routes calls to each session's owner. Thread-safe.
class Replica {
 public:
  // The references must outlive the replica, and the replica must outlive the
  // gRPC server that it serves on.
  Replica(const Backend& backend, ReplicaTable& sessions,
          std::shared_ptr<grpc::ChannelCredentials> peer_credentials,
          const ClusterOptions& options);
  // Calls must have ended.
  ~Replica();

  // Registers SceneService and the router with `builder`.
  void ServeOn(grpc::ServerBuilder& builder);

  // Takes a lease and starts renewing it. Other replicas call this one at
  // `address`.
  absl::Status Join(const std::string& address);
  // Ends the calls that are only passing through.
  void EndForwarding(const absl::Status& why) { router_.EndOthers(why); }
  // Gives up the lease, which frees this replica's sessions for the others.
  // Call it once their work has ended.
  void Leave();

  // Returns the number of replicas at the last renewal, including this one.
  size_t live_count() const { return live_count_; }

 private:
  void Renew(const std::string& address);

  const Backend backend_;
  ReplicaTable& sessions_;
  Lease& lease_;
  // The full service, on an in-process server that only the router calls.
  const std::unique_ptr<grpc::Service> own_service_;
  const std::unique_ptr<grpc::Server> own_server_;
  // The methods that any replica can answer.
  const std::unique_ptr<grpc::Service> common_service_;
  Router router_;
  std::atomic<size_t> live_count_ = 1;
  std::optional<Ticker> renewals_;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_CLUSTER_REPLICA_H_
