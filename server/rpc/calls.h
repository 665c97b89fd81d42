#ifndef LINTEL_SERVER_RPC_CALLS_H_
#define LINTEL_SERVER_RPC_CALLS_H_

#include <grpcpp/impl/proto_utils.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "lintel/v1/service.pb.h"
#include "server/access/gate.h"
#include "server/rpc/open_streams.h"
#include "server/session/session_table.h"
#include "server/session/uploads.h"

// What the handlers of SceneService share, and its streams.

namespace lintel::server {

using Call = grpc::CallbackServerContext;
using Unary = grpc::ServerUnaryReactor;
// Streams messages that are already serialised, so that calls can share them.
using RawReactor = grpc::ServerWriteReactor<grpc::ByteBuffer>;

// The parts of the server that handlers use. They must outlive every call.
struct Backend {
  const Runtime& runtime;
  const Gate& gate;
  SessionTable& sessions;
  Uploads& uploads;
  OpenStreams& streams;
};

// What a call needs of its token.
struct Need {
  v1::Right right;
  // If true, a token that is limited to one session is refused.
  bool whole_tenant = false;
};

// An admitted call, and the session that it names.
struct Target {
  Pass pass;
  std::shared_ptr<Session> session;
};

std::optional<std::string_view> HeaderOf(const Call& call, const char* name);
inline Abandoned AbandonmentOf(const Call& call) {
  return [&call] { return call.IsCancelled(); };
}
grpc::Status ToGrpc(const absl::Status& status);

// Every call begins with one of these. They fail if its token does not meet
// `need`, or the server is stopping. The second also finds the session; `field`
// is the request's session_id.
absl::StatusOr<Pass> Admit(const Backend& backend, const Call& call, Need need);
absl::StatusOr<Target> Admit(const Backend& backend, const Call& call,
                             Need need, std::string_view field);

// Admits a call that names no session, and also refuses a signed token whose
// own session has gone. A replica knows that only of the sessions that it owns.
absl::StatusOr<Pass> AdmitIfCurrent(const Backend& backend, const Call& call,
                                    Need need);

// Returns the session id from the request's `field` or the call's header. Fails
// if both are given and disagree.
absl::StatusOr<std::string> SessionIdOf(const Call& call,
                                        std::string_view field);
absl::StatusOr<std::shared_ptr<Session>> SessionOf(const Backend& backend,
                                                   const Call& call,
                                                   const Grant& grant,
                                                   std::string_view field);

// Appends the edits of the batch's upload, if any, and queues the batch. On
// failure, `batch.reply` is never called.
absl::Status Submit(const Backend& backend, Session& session, Submission batch);

Unary* StartSync(const Backend& backend, Call& call,
                 const v1::SyncRequest& request, v1::SyncResponse* response);

// Each of these returns the reactor of a stream, which frees itself when its
// call is done, or the reason why the call is refused.

absl::StatusOr<grpc::ServerBidiReactor<v1::ApplyRequest, v1::ApplyResponse>*>
StartEdit(const Backend& backend, Call& call);

absl::StatusOr<RawReactor*> StartWatch(const Backend& backend, Call& call,
                                       const grpc::ByteBuffer& serialised);

absl::StatusOr<grpc::ServerWriteReactor<v1::ExportResponse>*> StartExport(
    const Backend& backend, Call& call, const v1::ExportRequest& request);

absl::StatusOr<grpc::ServerBidiReactor<v1::BuildRequest, v1::BuildResponse>*>
StartBuild(const Backend& backend, Call& call);

// Parses the request of a call that has a RawReactor.
template <typename Request>
absl::StatusOr<Request> ParseRequest(grpc::ByteBuffer serialised) {
  Request request;
  if (grpc::SerializationTraits<Request>::Deserialize(&serialised, &request)
          .ok()) {
    return request;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("the request is not a ", Request::descriptor()->name()));
}

// Ends a streaming call at once.
template <typename Reactor>
class RefusedStream final : public Reactor {
 public:
  explicit RefusedStream(const absl::Status& why) { this->Finish(ToGrpc(why)); }
  void OnDone() override { delete this; }
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_CALLS_H_
