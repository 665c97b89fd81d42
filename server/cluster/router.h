#ifndef LINTEL_SERVER_CLUSTER_ROUTER_H_
#define LINTEL_SERVER_CLUSTER_ROUTER_H_

#include <grpcpp/generic/callback_generic_service.h>
#include <grpcpp/grpcpp.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "google/protobuf/descriptor.h"
#include "server/cluster/relay.h"
#include "server/rpc/calls.h"
#include "server/session/replica_table.h"

namespace lintel::server {

// Takes each call that names a session or an upload to the replica that has it.
// A call is forwarded once at most: if it still misses, its client repeats it.
// Thread-safe.
class Router final : public grpc::CallbackGenericService {
 public:
  // True if calls of the method must be left to the router.
  static bool Routes(const google::protobuf::MethodDescriptor& method);

  // `here` leads to this replica's own service. The references must outlive
  // every call.
  Router(const Backend& backend, ReplicaTable& sessions,
         std::shared_ptr<grpc::Channel> here,
         std::shared_ptr<grpc::ChannelCredentials> peer_credentials,
         std::string peer_name);

  grpc::ServerGenericBidiReactor* CreateReactor(
      grpc::GenericCallbackServerContext* call) override;

  // Ends the calls to replicas that are not in `live`, which might hang for
  // ever. A replica first called after `as_of` is kept, since the list is too
  // old for it.
  void KeepPeers(const std::vector<ReplicaId>& live, absl::Time as_of)
      ABSL_LOCKS_EXCLUDED(mutex_);
  // Ends every call that is still being routed or that went to another replica.
  void EndOthers(const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  // What routing needs of a call, copied because the call's context ends with
  // it.
  struct RoutedCall {
    std::shared_ptr<Relay> relay;
    const google::protobuf::MethodDescriptor* method;
    Grant grant;
    std::map<std::string, std::string> metadata;
  };
  struct Open {
    std::shared_ptr<Relay> relay;
    // The replica that serves the call: 0 for this one, and absent until
    // routed.
    std::optional<ReplicaId> destination;
    std::unique_ptr<Share> waiting;
  };
  struct Peer {
    std::shared_ptr<grpc::Channel> channel;
    absl::Time since;
  };

  void Route(const RoutedCall& routed, const grpc::ByteBuffer& request);
  void RouteToUpload(const RoutedCall& routed, std::string_view upload);
  void Send(RoutedCall routed, const absl::StatusOr<Directory::Owner>& owner)
      ABSL_LOCKS_EXCLUDED(mutex_);
  std::shared_ptr<grpc::Channel> ChannelTo(const Directory::Owner& owner)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void EndIf(absl::FunctionRef<bool(std::optional<ReplicaId>)> matches,
             const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_);

  const Backend backend_;
  ReplicaTable& sessions_;
  const std::shared_ptr<grpc::Channel> here_;
  const std::shared_ptr<grpc::ChannelCredentials> peer_credentials_;
  const std::string peer_name_;
  absl::Mutex mutex_;
  std::map<const Relay*, Open> open_ ABSL_GUARDED_BY(mutex_);
  std::map<ReplicaId, Peer> peers_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_CLUSTER_ROUTER_H_
