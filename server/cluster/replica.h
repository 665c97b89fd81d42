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

// What a server does as one of several on a database: it keeps its lease, and
// routes calls. Thread-safe.
class Replica {
 public:
  // The references must outlive this, and this the server that it serves on.
  Replica(const Backend& backend, ReplicaTable& sessions,
          std::shared_ptr<grpc::ChannelCredentials> peer_credentials,
          const ClusterOptions& options);
  // Calls must have ended.
  ~Replica();

  // Offers SceneService.
  void ServeOn(grpc::ServerBuilder& builder);

  // `address` is where the others reach this one.
  absl::Status Join(const std::string& address);
  // Ends the calls that are only passing through.
  void EndForwarding(const absl::Status& why) { router_.EndOthers(why); }
  // Frees its sessions for the others. Call it once their work has ended.
  void Leave();

  // At the last renewal, with this one.
  size_t live_count() const { return live_count_; }

 private:
  void Renew(const std::string& address);

  const Backend backend_;
  ReplicaTable& sessions_;
  Lease& lease_;
  // It has no port: only the router calls it.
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
