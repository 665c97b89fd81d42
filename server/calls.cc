#include "server/calls.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "proto/session_id.h"

namespace lintel::server {

grpc::Status ToGrpc(const absl::Status& status) {
  // The message travels in a header, and clients refuse a long one.
  constexpr size_t kLongest = 2000;
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message().substr(0, kLongest))};
}

absl::StatusOr<std::string> SessionIdOf(const grpc::CallbackServerContext& call,
                                        std::string_view field) {
  const auto header = call.client_metadata().find(kSessionHeader);
  if (header == call.client_metadata().end()) return std::string(field);
  std::string id(header->second.data(), header->second.size());
  if (field.empty() || field == id) return id;
  return absl::InvalidArgumentError(
      absl::StrCat("session_id and the header ", kSessionHeader, " disagree"));
}

absl::StatusOr<std::shared_ptr<Session>> SessionOf(
    const Backend& backend, const grpc::CallbackServerContext& call,
    std::string_view field) {
  const absl::StatusOr<std::string> id = SessionIdOf(call, field);
  if (!id.ok()) return id.status();
  return backend.sessions.Find(*id);
}

absl::StatusOr<std::shared_ptr<const Batch>> BatchOf(const Backend& backend,
                                                     v1::ApplyRequest request) {
  if (!request.upload_id().empty()) {
    const absl::StatusOr<std::string> blob =
        backend.uploads.Take(request.upload_id(), absl::Now());
    if (!blob.ok()) return blob.status();
    if (!request.MergeFromString(*blob)) {
      return absl::InvalidArgumentError("the upload is not an ApplyRequest");
    }
  }
  return std::make_shared<const Batch>(std::move(*request.mutable_edits()));
}

}  // namespace lintel::server
