#ifndef LINTEL_SERVER_CALLS_H_
#define LINTEL_SERVER_CALLS_H_

#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "lintel/v1/service.pb.h"
#include "server/session_table.h"
#include "server/uploads.h"

// What the handlers of SceneService share, and its three streams.

namespace lintel::server {

// It must outlive every call.
struct Backend {
  Runtime runtime;
  SessionTable& sessions;
  Uploads& uploads;
};

grpc::Status ToGrpc(const absl::Status& status);

// From the request's field or the call's header, which must not disagree.
absl::StatusOr<std::string> SessionIdOf(const grpc::CallbackServerContext& call,
                                        std::string_view field);
absl::StatusOr<std::shared_ptr<Session>> SessionOf(
    const Backend& backend, const grpc::CallbackServerContext& call,
    std::string_view field);

// The request's edits, followed by those of its upload.
absl::StatusOr<std::shared_ptr<const Batch>> BatchOf(const Backend& backend,
                                                     v1::ApplyRequest request);

// Each reactor frees itself when its call is done.

grpc::ServerBidiReactor<v1::ApplyRequest, v1::ApplyResponse>* StartEdit(
    const Backend& backend, grpc::CallbackServerContext& call);

grpc::ServerWriteReactor<v1::SceneUpdate>* StartWatch(
    const Backend& backend, grpc::CallbackServerContext& call,
    const v1::WatchRequest& request);

grpc::ServerWriteReactor<v1::ExportResponse>* StartExport(
    const Backend& backend, grpc::CallbackServerContext& call,
    const v1::ExportRequest& request);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_CALLS_H_
