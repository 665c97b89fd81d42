#ifndef LINTEL_CLIENTS_CPP_CONNECTION_H_
#define LINTEL_CLIENTS_CPP_CONNECTION_H_

#include <grpcpp/client_context.h>

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "lintel/v1/service.grpc.pb.h"

namespace lintel::client {

// The channel to one server, and what every call on it needs. Thread-safe.
class Connection {
 public:
  // The most content that is put in one message.
  static constexpr size_t kChunkBytes = (1 << 20) - 1024;

  using Stub = v1::SceneService::Stub;

  explicit Connection(std::string_view server);

  Stub& stub() const { return *stub_; }

  // Names the session in the call's header, for load balancers.
  static void Route(std::string_view session, grpc::ClientContext& call);

  absl::Status ToStatus(const grpc::Status& status) const;

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(
      grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                   Response*),
      std::string_view session, const Request& request) const {
    grpc::ClientContext call;
    Route(session, call);
    Response response;
    const grpc::Status status = (stub().*method)(&call, request, &response);
    if (!status.ok()) return ToStatus(status);
    return response;
  }

  // Returns the upload's id.
  absl::StatusOr<std::string> Upload(std::string_view session,
                                     std::string_view content) const;

  // Addresses the batch, and replaces its edits with an upload if it is large.
  absl::Status Prepare(std::string_view session, v1::ApplyRequest& batch) const;

 private:
  std::string server_;
  std::unique_ptr<Stub> stub_;
};

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_CONNECTION_H_
