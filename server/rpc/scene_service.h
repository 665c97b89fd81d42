#ifndef LINTEL_SERVER_RPC_SCENE_SERVICE_H_
#define LINTEL_SERVER_RPC_SCENE_SERVICE_H_

#include <grpcpp/impl/service_type.h>

#include <memory>

#include "server/rpc/calls.h"

namespace lintel::server {

using MethodFilter = bool (*)(const google::protobuf::MethodDescriptor&);

// Returns the implementation of lintel.v1.SceneService. Its handlers only
// route: all work on a scene runs on the workers. The server's generic service
// gets the calls of any method that is `left_out`.
std::unique_ptr<grpc::Service> MakeSceneService(
    const Backend& backend, MethodFilter left_out = nullptr);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_SCENE_SERVICE_H_
