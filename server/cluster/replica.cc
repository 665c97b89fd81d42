#include "server/cluster/replica.h"

#include <chrono>
#include <utility>

#include "absl/time/clock.h"
#include "server/process/log.h"
#include "server/rpc/scene_service.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

constexpr int kRenewalsPerLease = 10;

std::unique_ptr<grpc::Server> ServeInProcess(grpc::Service& service) {
  return grpc::ServerBuilder().RegisterService(&service).BuildAndStart();
}

}  // namespace

Replica::Replica(const Backend& backend, ReplicaTable& sessions,
                 std::shared_ptr<grpc::ChannelCredentials> peer_credentials,
                 const ClusterOptions& options)
    : backend_(backend),
      sessions_(sessions),
      lease_(*backend.runtime.lease),
      own_service_(MakeSceneService(backend)),
      own_server_(ServeInProcess(*own_service_)),
      common_service_(MakeSceneService(backend, Router::Routes)),
      router_(backend, sessions, own_server_->InProcessChannel({}),
              std::move(peer_credentials), options.peer_name) {}

Replica::~Replica() { own_server_->Shutdown(std::chrono::system_clock::now()); }

void Replica::ServeOn(grpc::ServerBuilder& builder) {
  builder.RegisterService(common_service_.get());
  builder.RegisterCallbackGenericService(&router_);
}

absl::Status Replica::Join(const std::string& address) {
  RETURN_IF_ERROR(lease_.Join(address));
  LogInfo("replica-joined", {{"replica", lease_.self()}, {"address", address}});
  renewals_.emplace(lease_.length() / kRenewalsPerLease,
                    [=, this] { Renew(address); });
  return absl::OkStatus();
}

// A failure shows in the server's health, once the lease has run out.
void Replica::Renew(const std::string& address) {
  if (const ReplicaId self = lease_.self(); self != 0) {
    const absl::Time asked = absl::Now();
    const absl::StatusOr<std::vector<ReplicaId>> live = lease_.Renew();
    if (live.ok()) {
      live_count_ = live->size();
      router_.KeepPeers(*live, asked);
    }
    if (!absl::IsAborted(live.status())) return;
    LogError("replica-expelled", {{"replica", self}});
    backend_.runtime.metrics.CountLostLease();
    sessions_.SurrenderAll();
  }
  if (!lease_.Join(address).ok()) return;
  LogInfo("replica-joined", {{"replica", lease_.self()}, {"address", address}});
}

// If the directory cannot be told, the lease runs out.
void Replica::Leave() {
  renewals_.reset();
  lease_.Leave().IgnoreError();
}

}  // namespace lintel::server
