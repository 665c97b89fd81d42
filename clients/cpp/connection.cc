#include "clients/cpp/connection.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include "absl/strings/str_cat.h"
#include "proto/session_id.h"

namespace lintel::client {
namespace {

std::shared_ptr<grpc::Channel> Dial(const std::string& server) {
  grpc::ChannelArguments arguments;
  // A proxy named in the environment cannot reach this machine's loopback.
  if (server.starts_with("127.") || server.starts_with("localhost:") ||
      server.starts_with("[::1]")) {
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  }
  return grpc::CreateCustomChannel(server, grpc::InsecureChannelCredentials(),
                                   arguments);
}

}  // namespace

Connection::Connection(std::string_view server)
    : server_(server), stub_(v1::SceneService::NewStub(Dial(server_))) {}

// gRPC aborts on a header that is not printable, so an invalid id goes in the
// request alone, where the server refuses it.
void Connection::Route(std::string_view session, grpc::ClientContext& call) {
  if (CheckSessionId(session).ok()) {
    call.AddMetadata(kSessionHeader, std::string(session));
  }
}

absl::Status Connection::ToStatus(const grpc::Status& status) const {
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  if (code != absl::StatusCode::kUnavailable) {
    return {code, status.error_message()};
  }
  return {code, absl::StrCat("no server answers at ", server_, " (",
                             status.error_message(), ")")};
}

absl::StatusOr<std::string> Connection::Upload(std::string_view session,
                                               std::string_view content) const {
  v1::UploadRequest chunk;
  do {
    chunk.set_data(content.substr(chunk.offset(), kChunkBytes));
    const absl::StatusOr<v1::UploadResponse> reply =
        Call(&Stub::Upload, session, chunk);
    if (!reply.ok()) return reply.status();
    chunk.set_upload_id(reply->upload_id());
    chunk.set_offset(reply->size());
  } while (chunk.offset() < content.size());
  return chunk.upload_id();
}

absl::Status Connection::Prepare(std::string_view session,
                                 v1::ApplyRequest& batch) const {
  if (batch.ByteSizeLong() > kChunkBytes) {
    const absl::StatusOr<std::string> id =
        Upload(session, batch.SerializeAsString());
    if (!id.ok()) return id.status();
    batch.clear_edits();
    batch.set_upload_id(*id);
  }
  batch.set_session_id(session);
  return absl::OkStatus();
}

}  // namespace lintel::client
