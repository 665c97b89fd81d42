#include "server/rpc/calls.h"

#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/wire_format_lite.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "server/session/header.h"
#include "server/session/round.h"
#include "wire/session_id.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

std::string TokenOf(const Call& call) {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string_view header = HeaderOf(call, "authorization").value_or("");
  if (!absl::StartsWithIgnoreCase(header, kScheme)) return "";
  return std::string(absl::StripAsciiWhitespace(header.substr(kScheme.size())));
}

absl::Status OutOfScope(const Grant& grant) {
  return absl::PermissionDeniedError(absl::StrCat(
      "the token is only for using the session \"", grant.session, "\""));
}

// Fails if a signed token was made for an earlier session with the same id.
absl::Status CheckInstance(const Grant& grant, const Session& session) {
  ASSIGN_OR_RETURN(const v1::Session now, session.state().Describe());
  if (grant.instance.value_or(now.instance()) == now.instance() &&
      FromProto(now.create_time()) <= grant.created_by) {
    return absl::OkStatus();
  }
  return absl::UnauthenticatedError(absl::StrCat(
      "the token was for an earlier session \"", grant.session, "\""));
}

int CountFields(std::string_view message) {
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const uint8_t*>(message.data()), message.size());
  int count = 0;
  while (google::protobuf::internal::WireFormatLite::SkipField(
      &input, input.ReadTag())) {
    ++count;
  }
  return count;
}

// Appends the edits of the batch's upload to the batch. An upload that is too
// large is refused without being parsed.
absl::Status AddUpload(const Backend& backend, const std::string& tenant,
                       Submission& batch) {
  // How much larger a message of tiny parts can be once it is parsed.
  constexpr double kExpansion = 20;
  const Limits& limits = backend.runtime.limits;
  ASSIGN_OR_RETURN(const std::string blob,
                   backend.uploads.Take(tenant, batch.request.upload_id()));
  batch.refusal =
      CheckBatchSize("edits", CountFields(blob), blob.size(), limits);
  if (batch.refusal) return absl::OkStatus();
  RETURN_IF_ERROR(CheckLimit(limits, kMaxMemory,
                             ResidentBytes() + kExpansion * blob.size()));
  v1::ApplyRequest uploaded;
  if (!uploaded.ParseFromString(blob)) {
    return absl::InvalidArgumentError("the upload is not an ApplyRequest");
  }
  for (v1::Edit& edit : *uploaded.mutable_edits()) {
    batch.request.mutable_edits()->Add(std::move(edit));
  }
  return absl::OkStatus();
}

}  // namespace

std::optional<std::string_view> HeaderOf(const Call& call, const char* name) {
  const auto header = call.client_metadata().find(name);
  if (header == call.client_metadata().end()) return std::nullopt;
  return std::string_view(header->second.data(), header->second.size());
}

grpc::Status ToGrpc(const absl::Status& status) {
  // The message travels in a header, and clients refuse a long one.
  constexpr size_t kLongest = 2000;
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message().substr(0, kLongest))};
}

absl::StatusOr<Pass> Admit(const Backend& backend, const Call& call,
                           Need need) {
  RETURN_IF_ERROR(backend.streams.closed());
  std::string token = TokenOf(call);
  ASSIGN_OR_RETURN(Grant grant, backend.gate.Identify(token));
  if (grant.right < need.right) {
    return absl::PermissionDeniedError(
        absl::StrCat("this needs the right `", NameOf(need.right),
                     "`, and the token has `", NameOf(grant.right), "`"));
  }
  if (need.whole_tenant && !grant.session.empty()) return OutOfScope(grant);
  return Pass{std::move(token), std::move(grant)};
}

absl::StatusOr<Target> Admit(const Backend& backend, const Call& call,
                             Need need, std::string_view field) {
  ASSIGN_OR_RETURN(Pass pass, Admit(backend, call, need));
  ASSIGN_OR_RETURN(auto session, SessionOf(backend, call, pass.grant, field));
  return Target{std::move(pass), std::move(session)};
}

absl::StatusOr<Pass> AdmitIfCurrent(const Backend& backend, const Call& call,
                                    Need need) {
  ASSIGN_OR_RETURN(Pass pass, Admit(backend, call, need));
  const Grant& grant = pass.grant;
  if (grant.session.empty()) return pass;
  const auto session = backend.sessions.Find({grant.tenant, grant.session});
  if (absl::IsNotFound(session.status())) return session.status();
  if (session.ok()) RETURN_IF_ERROR(CheckInstance(grant, **session));
  return pass;
}

absl::StatusOr<std::string> SessionIdOf(const Call& call,
                                        std::string_view field) {
  const std::string_view id = HeaderOf(call, kSessionHeader).value_or(field);
  if (field.empty() || field == id) return std::string(id);
  return absl::InvalidArgumentError(
      absl::StrCat("session_id and the header ", kSessionHeader, " disagree"));
}

absl::StatusOr<std::shared_ptr<Session>> SessionOf(const Backend& backend,
                                                   const Call& call,
                                                   const Grant& grant,
                                                   std::string_view field) {
  ASSIGN_OR_RETURN(const std::string id, SessionIdOf(call, field));
  if (!grant.session.empty() && grant.session != id) return OutOfScope(grant);
  ASSIGN_OR_RETURN(auto session, backend.sessions.Find({grant.tenant, id}));
  if (!grant.session.empty()) RETURN_IF_ERROR(CheckInstance(grant, *session));
  return session;
}

absl::Status Submit(const Backend& backend, Session& session,
                    Submission batch) {
  if (!batch.request.upload_id().empty()) {
    RETURN_IF_ERROR(AddUpload(backend, session.state().key().tenant, batch));
  }
  return session.Apply(std::move(batch));
}

}  // namespace lintel::server
