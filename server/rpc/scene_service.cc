#include "server/rpc/scene_service.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "formats/files.h"
#include "kernel/schedule/cards.h"
#include "lintel/v1/service.grpc.pb.h"
#include "server/feed/fragmenter.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "server/query/query.h"
#include "server/rpc/answer_calls.h"
#include "server/rpc/reply.h"
#include "server/session/header.h"
#include "server/store/effects.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

constexpr absl::Duration kDefaultTokenLife = absl::Hours(1);
constexpr absl::Duration kLongestTokenLife = absl::Hours(30 * 24);

absl::StatusOr<Scene> SceneOf(const Backend& backend, const std::string& tenant,
                              const v1::CreateSessionRequest& request,
                              Diagnostics& warnings) {
  const Runtime& runtime = backend.runtime;
  ASSIGN_OR_RETURN(std::string file,
                   request.has_upload_id()
                       ? backend.uploads.Take(tenant, request.upload_id())
                       : request.file());
  RETURN_IF_ERROR(CheckLimit(runtime.limits, kMaxImportBytes,
                             file.size() + request.scene().ByteSizeLong()));
  return request.has_file() || request.has_upload_id()
             ? ReadScene(runtime.engine, std::move(file), warnings,
                         Reading::Of(request))
             : ReadScene(runtime.engine, request.scene(), warnings,
                         request.units());
}

// Nodes never change, so the fork shares them with the original.
void Fork(const Backend& backend, SessionState& original, Creation fork) {
  if (fork.abandoned()) return std::move(fork.reply)(absl::CancelledError());
  absl::StatusOr<Scene> scene = original.CopyScene();
  if (!scene.ok()) return std::move(fork.reply)(scene.status());
  fork.project_id = original.Describe()->project_id();
  fork.read_scene = [scene = *std::move(scene)](Diagnostics&) {
    return Renewed(scene);
  };
  backend.sessions.Create(std::move(fork));
}

absl::StatusOr<v1::CreateTokenResponse> MakeToken(
    const Gate& gate, const Target& target,
    const v1::CreateTokenRequest& request) {
  const v1::Right right = request.right() == v1::RIGHT_UNSPECIFIED
                              ? v1::RIGHT_VIEW
                              : request.right();
  if (right != v1::RIGHT_VIEW && right != v1::RIGHT_EDIT) {
    return absl::InvalidArgumentError("a signed token is to view or to edit");
  }
  const absl::Duration life =
      request.has_ttl() ? FromProto(request.ttl()) : kDefaultTokenLife;
  if (life < absl::Seconds(1) || life > kLongestTokenLife) {
    return absl::InvalidArgumentError("ttl must be from a second to 30 days");
  }
  const absl::Time expiry =
      absl::FromUnixSeconds(absl::ToUnixSeconds(absl::Now() + life));
  ASSIGN_OR_RETURN(const v1::Session session,
                   target.session->state().Describe());
  const Grant& maker = target.pass.grant;
  ASSIGN_OR_RETURN(const std::string token,
                   gate.Sign({maker.tenant, right, session.id(), expiry,
                              maker.maker, session.instance()}));
  v1::CreateTokenResponse response;
  response.set_token(token);
  *response.mutable_expire_time() = ToProto(expiry);
  return response;
}

absl::StatusOr<v1::ReadInverseResponse> InversePiece(
    SessionState& state, const v1::ReadInverseRequest& request) {
  ASSIGN_OR_RETURN(const AuthoredScene* authored, state.LoadScene());
  const std::string* answer =
      authored->receipts.Find(request.client_id(), request.sequence());
  if (answer == nullptr) {
    return absl::NotFoundError(
        "no answer is kept for this client_id and sequence");
  }
  if (request.offset() > answer->size()) {
    return absl::OutOfRangeError("offset is past the end of the answer");
  }
  v1::ReadInverseResponse piece;
  piece.set_data(std::string_view(*answer).substr(request.offset(),
                                                  kMaxMessageBytes - 64));
  return piece;
}

absl::StatusOr<v1::ReadImageResponse> ImagePiece(
    const Library& library, const v1::ReadImageRequest& request) {
  if (!library.find_image) {
    return absl::NotFoundError("the server has no folder of assets");
  }
  const auto image = library.find_image(request.uri(), /*plain=*/false);
  if (!image.ok()) {
    return absl::NotFoundError(
        absl::StrCat("there is no such image: ", image.status().message()));
  }
  const std::string_view bytes = (*image)->bytes;
  if (request.offset() > bytes.size()) {
    return absl::OutOfRangeError("offset is past the end of the image");
  }
  v1::ReadImageResponse piece;
  piece.set_data(bytes.substr(request.offset(), kMaxMessageBytes - 64));
  piece.set_size(bytes.size());
  piece.set_media_type((*image)->media_type);
  return piece;
}

absl::StatusOr<v1::QueryResponse> QueryPage(const Revision& revision,
                                            const v1::QueryRequest& request) {
  ASSIGN_OR_RETURN(v1::QueryResponse page,
                   AnswerQuery(revision.snapshot->world(), request));
  page.set_revision(revision.number);
  *page.mutable_clock() = revision.clock;
  return page;
}

absl::StatusOr<v1::ApplyResponse> ConflictAsStatus(
    absl::StatusOr<v1::ApplyResponse> answer) {
  if (!answer.ok() || answer->error().code() != v1::EditError::CODE_ABORTED) {
    return answer;
  }
  return absl::AbortedError(
      absl::StrCat(answer->error().field(), " ", answer->error().reason()));
}

// Returns the stream's reactor, or else one that ends the call with the error.
template <typename Reactor>
Reactor* OrRefused(const absl::StatusOr<Reactor*>& stream) {
  return stream.ok() ? *stream : new RefusedStream<Reactor>(stream.status());
}

// The generated service, with raw bytes for the calls that share their replies.
using Generated = v1::SceneService;
using ServiceBase = Generated::WithRawCallbackMethod_Watch<
    Generated::WithRawCallbackMethod_ComputeQuantities<
        Generated::WithRawCallbackMethod_FindRooms<
            Generated::WithRawCallbackMethod_FindClashes<
                Generated::WithRawCallbackMethod_CheckScene<
                    Generated::CallbackService>>>>>;

class SceneService final : public ServiceBase {
 public:
  SceneService(const Backend& backend, MethodFilter left_out)
      : backend_(backend) {
    const auto& service = *v1::Session::descriptor()->file()->service(0);
    for (int i = 0; i < service.method_count(); ++i) {
      if (left_out != nullptr && left_out(*service.method(i))) {
        MarkMethodGeneric(i);
      }
    }
  }

  Unary* CreateSession(Call* call, const v1::CreateSessionRequest* request,
                       v1::Session* response) override {
    const Reply reply(call, response);
    const auto pass =
        Admit(backend_, *call, {v1::RIGHT_EDIT, /*whole_tenant=*/true});
    if (!pass.ok()) return reply(pass.status());
    const auto id = SessionIdOf(*call, request->session_id());
    if (!id.ok()) return reply(id.status());
    const std::string& tenant = pass->grant.tenant;
    backend_.sessions.Create({.tenant = tenant,
                              .id = *id,
                              .request_id = request->request_id(),
                              .options = request->options(),
                              .read_scene =
                                  [=, this](Diagnostics& warnings) {
                                    return SceneOf(backend_, tenant, *request,
                                                   warnings);
                                  },
                              .abandoned = reply.abandoned(),
                              .reply = reply});
    return reply.later();
  }

  Unary* ForkSession(Call* call, const v1::ForkSessionRequest* request,
                     v1::Session* response) override {
    const Reply reply(call, response);
    const auto target =
        Admit(backend_, *call, {v1::RIGHT_EDIT, /*whole_tenant=*/true},
              request->session_id());
    if (!target.ok()) return reply(target.status());
    target->session->Post([=, this](SessionState& state) {
      Fork(backend_, state,
           {.tenant = state.key().tenant,
            .id = request->fork_id(),
            .request_id = request->request_id(),
            .options = request->options(),
            .abandoned = reply.abandoned(),
            .reply = reply});
    });
    return reply.later();
  }

  Unary* GetSession(Call* call, const v1::GetSessionRequest* request,
                    v1::Session* response) override {
    const Reply reply(call, response);
    const auto target =
        Admit(backend_, *call, {v1::RIGHT_VIEW}, request->session_id());
    if (!target.ok()) return reply(target.status());
    return reply(target->session->state().Describe());
  }

  Unary* ListSessions(Call* call, const v1::ListSessionsRequest* request,
                      v1::ListSessionsResponse* response) override {
    const Reply reply(call, response);
    const auto pass =
        Admit(backend_, *call, {v1::RIGHT_VIEW, /*whole_tenant=*/true});
    if (!pass.ok()) return reply(pass.status());
    const std::string& tenant = pass->grant.tenant;
    backend_.runtime.tasks.Enqueue(tenant, Lane::kTurn, [=, this] {
      reply(backend_.sessions.List(tenant, *request));
    });
    return reply.later();
  }

  Unary* UpdateSession(Call* call, const v1::UpdateSessionRequest* request,
                       v1::Session* response) override {
    const auto update = [request](SessionState& state) {
      const absl::Status status = state.Update(*request);
      return status.ok() ? state.Describe() : status;
    };
    return InTurn(call, v1::RIGHT_ADMIN, request, response, update);
  }

  Unary* DeleteSession(Call* call, const v1::DeleteSessionRequest* request,
                       google::protobuf::Empty* response) override {
    return InTurn(
        call, v1::RIGHT_ADMIN, request, response,
        [this](SessionState& state) -> absl::StatusOr<google::protobuf::Empty> {
          RETURN_IF_ERROR(backend_.sessions.Erase(state, "session-deleted"));
          return google::protobuf::Empty();
        });
  }

  Unary* CreateToken(Call* call, const v1::CreateTokenRequest* request,
                     v1::CreateTokenResponse* response) override {
    const Reply reply(call, response);
    const v1::Right right =
        request->right() == v1::RIGHT_EDIT ? v1::RIGHT_EDIT : v1::RIGHT_VIEW;
    const auto target = Admit(backend_, *call, {right, /*whole_tenant=*/true},
                              request->session_id());
    if (!target.ok()) return reply(target.status());
    return reply(MakeToken(backend_.gate, *target, *request));
  }

  Unary* Apply(Call* call, const v1::ApplyRequest* request,
               v1::ApplyResponse* response) override {
    const Reply reply(call, response);
    const auto target =
        Admit(backend_, *call, {v1::RIGHT_EDIT}, request->session_id());
    if (!target.ok()) return reply(target.status());
    const absl::Status status =
        Submit(backend_, *target->session,
               {.request = *request,

                .abandoned = reply.abandoned(),
                .reply = [reply](absl::StatusOr<v1::ApplyResponse> answer) {
                  reply(ConflictAsStatus(std::move(answer)));
                }});
    return status.ok() ? reply.later() : reply(status);
  }

  Unary* Sync(Call* call, const v1::SyncRequest* request,
              v1::SyncResponse* response) override {
    return StartSync(backend_, *call, *request, response);
  }

  Unary* ReadInverse(Call* call, const v1::ReadInverseRequest* request,
                     v1::ReadInverseResponse* response) override {
    return InTurn(
        call, v1::RIGHT_EDIT, request, response,
        [=](SessionState& state) { return InversePiece(state, *request); });
  }

  Unary* Query(Call* call, const v1::QueryRequest* request,
               v1::QueryResponse* response) override {
    return StartAnswer(backend_, *call, Lane::kQuestion, *request, response,
                       QueryPage);
  }

  Unary* UpdateClock(Call* call, const v1::UpdateClockRequest* request,
                     v1::Clock* response) override {
    const Reply reply(call, response);
    const auto target =
        Admit(backend_, *call, {v1::RIGHT_EDIT}, request->session_id());
    if (!target.ok()) return reply(target.status());
    const absl::Status status =
        CheckLimit(backend_.runtime.limits, kMaxClockSteps, request->steps());
    if (!status.ok()) return reply(status);
    target->session->WithBuilder(
        [=](const absl::StatusOr<std::shared_ptr<Builder>>& builder) {
          if (!builder.ok()) return static_cast<void>(reply(builder.status()));
          (*builder)->UpdateClock(*request, reply.abandoned(), reply);
        });
    return reply.later();
  }

  RawReactor* ComputeQuantities(Call* call,
                                const grpc::ByteBuffer* request) override {
    return OrRefused(StartListAnswer<v1::ComputeQuantitiesRequest,
                                     v1::ComputeQuantitiesResponse>(
        backend_, *call, *request));
  }

  RawReactor* FindRooms(Call* call, const grpc::ByteBuffer* request) override {
    return OrRefused(
        StartListAnswer<v1::FindRoomsRequest, v1::FindRoomsResponse>(
            backend_, *call, *request));
  }

  RawReactor* FindClashes(Call* call,
                          const grpc::ByteBuffer* request) override {
    return OrRefused(
        StartListAnswer<v1::FindClashesRequest, v1::FindClashesResponse>(
            backend_, *call, *request));
  }

  RawReactor* CheckScene(Call* call, const grpc::ByteBuffer* request) override {
    return OrRefused(
        StartListAnswer<v1::CheckSceneRequest, v1::CheckSceneResponse>(
            backend_, *call, *request));
  }

  Unary* DescribeScene(Call* call, const v1::DescribeSceneRequest* request,
                       v1::DescribeSceneResponse* response) override {
    return StartAnswer(
        backend_, *call, Lane::kQuestion, *request, response,
        AnswerAt<v1::DescribeSceneResponse, v1::DescribeSceneRequest>);
  }

  Unary* CheckPlacement(Call* call, const v1::CheckPlacementRequest* request,
                        v1::CheckPlacementResponse* response) override {
    return StartAnswer(
        backend_, *call, Lane::kTrial, *request, response,
        AnswerAt<v1::CheckPlacementResponse, v1::CheckPlacementRequest>);
  }

  Unary* CastRay(Call* call, const v1::CastRayRequest* request,
                 v1::CastRayResponse* response) override {
    return StartAnswer(backend_, *call, Lane::kQuestion, *request, response,
                       AnswerAt<v1::CastRayResponse, v1::CastRayRequest>);
  }

  Unary* ReadImage(Call* call, const v1::ReadImageRequest* request,
                   v1::ReadImageResponse* response) override {
    const Reply reply(call, response);
    const auto pass = AdmitIfCurrent(backend_, *call, {v1::RIGHT_VIEW});
    if (!pass.ok()) return reply(pass.status());
    backend_.runtime.tasks.Enqueue(
        pass->grant.tenant, Lane::kImport, [=, this] {
          reply(ImagePiece(backend_.runtime.engine.library, *request));
        });
    return reply.later();
  }

  Unary* ListSystems(Call* call, const v1::ListSystemsRequest*,
                     v1::ListSystemsResponse* response) override {
    const Reply reply(call, response);
    const auto pass = Admit(backend_, *call, {v1::RIGHT_VIEW});
    if (!pass.ok()) return reply(pass.status());
    return reply(lintel::ListSystems(backend_.runtime.engine));
  }

  Unary* ListPlugins(Call* call, const v1::ListPluginsRequest*,
                     v1::ListPluginsResponse* response) override {
    const Reply reply(call, response);
    const auto pass = Admit(backend_, *call, {v1::RIGHT_VIEW});
    if (!pass.ok()) return reply(pass.status());
    return reply(lintel::ListPlugins(backend_.runtime.engine));
  }

  Unary* Upload(Call* call, const v1::UploadRequest* request,
                v1::UploadResponse* response) override {
    const Reply reply(call, response);
    const auto pass = AdmitIfCurrent(backend_, *call, {v1::RIGHT_EDIT});
    if (!pass.ok()) return reply(pass.status());
    if (absl::Status status = CheckMemory(backend_.runtime.limits);
        !status.ok()) {
      return reply(status);
    }
    return reply(
        backend_.uploads.Append(pass->grant.tenant, *request, absl::Now()));
  }

  grpc::ServerBidiReactor<v1::ApplyRequest, v1::ApplyResponse>* Edit(
      Call* call) override {
    return OrRefused(StartEdit(backend_, *call));
  }

  RawReactor* Watch(Call* call, const grpc::ByteBuffer* request) override {
    return OrRefused(StartWatch(backend_, *call, *request));
  }

  grpc::ServerWriteReactor<v1::ExportResponse>* Export(
      Call* call, const v1::ExportRequest* request) override {
    return OrRefused(StartExport(backend_, *call, *request));
  }

  grpc::ServerBidiReactor<v1::BuildRequest, v1::BuildResponse>* Build(
      Call* call) override {
    return OrRefused(StartBuild(backend_, *call));
  }

 private:
  // Admits a call that needs `right`, and replies with what `work` returns in
  // the turn of the session that the call names.
  template <typename Request, typename Response, typename Work>
  Unary* InTurn(Call* call, v1::Right right, const Request* request,
                Response* response, Work work) {
    const Reply<Response> reply(call, response);
    const auto target = Admit(backend_, *call, {right}, request->session_id());
    if (!target.ok()) return reply(target.status());
    target->session->Post([call, reply, work](SessionState& state) {
      reply(call->IsCancelled() ? absl::CancelledError()
                                : absl::StatusOr<Response>(work(state)));
    });
    return reply.later();
  }

  const Backend backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeSceneService(const Backend& backend,
                                                MethodFilter left_out) {
  return std::make_unique<SceneService>(backend, left_out);
}

}  // namespace lintel::server
