#include "clients/cpp/client.h"

#include <utility>

#include "clients/cpp/attempts.h"
#include "clients/cpp/large.h"
#include "clients/cpp/streams.h"
#include "wire/random_id.h"
#include "wire/status_macros.h"

namespace lintel::client {
namespace {

using Stub = Connection::Stub;

template <typename Request>
Request RequestFor(std::string_view session) {
  Request request;
  request.set_session_id(session);
  return request;
}

// Returns `id`, or a random id if it is empty. The client picks the id, and not
// the server, so that a retry cannot create a second session.
std::string OrRandom(std::string_view id) {
  return id.empty() ? RandomId() : std::string(id);
}

template <typename Request>
Request RequestToMake(std::string_view session,
                      const v1::SessionOptions& options) {
  auto request = RequestFor<Request>(session);
  request.set_request_id(RandomId());
  *request.mutable_options() = options;
  return request;
}

template <typename Chunk, typename Call>
absl::StatusOr<BuiltModel> ReadFile(Attempts& attempts, Call& call) {
  BuiltModel model;
  bool whole = false;
  size_t materials_size = 0;
  for (Chunk chunk; call.Read(&chunk); whole = chunk.last()) {
    if constexpr (requires { chunk.materials_size(); }) {
      materials_size = chunk.materials_size();
    }
    model.file += chunk.data();
    model.warnings.insert(model.warnings.end(), chunk.warnings().begin(),
                          chunk.warnings().end());
  }
  absl::Status status = attempts.ToStatus(call.Finish());
  model.materials = model.file.substr(0, materials_size);
  model.file.erase(0, materials_size);
  if (whole) return model;
  status.Update(absl::UnavailableError("the server ended the stream"));
  return status;
}

absl::StatusOr<BuiltModel> ReadExport(Attempts attempts,
                                      const v1::ExportRequest& request) {
  return attempts.Repeat([&] {
    return ReadFile<v1::ExportResponse>(
        attempts, *attempts.stub().Export(attempts.NewContext(), request));
  });
}

template <typename Response, typename Request>
absl::StatusOr<Response> ReadMerged(
    Attempts attempts,
    std::unique_ptr<grpc::ClientReader<Response>> (Stub::*method)(
        grpc::ClientContext*, const Request&),
    const Request& request) {
  return attempts.Repeat([&]() -> absl::StatusOr<Response> {
    const auto call = (attempts.stub().*method)(attempts.NewContext(), request);
    Response whole;
    if (call->Read(&whole)) {
      for (Response piece; call->Read(&piece);) whole.MergeFrom(piece);
    }
    RETURN_IF_ERROR(attempts.ToStatus(call->Finish()));
    return whole;
  });
}

// Calls a method whose request holds a file. A large file is uploaded first,
// and again for each retry.
template <typename Request, typename Response>
absl::StatusOr<Response> CallWithFile(
    Attempts attempts,
    grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                 Response*),
    Request request, std::string_view file) {
  return attempts.Repeat([&]() -> absl::StatusOr<Response> {
    if (file.size() <= kChunkBytes) {
      request.set_file(file);
    } else {
      ASSIGN_OR_RETURN(const std::string upload, TryUpload(attempts, file));
      request.set_upload_id(upload);
    }
    return attempts.Try(method, request);
  });
}

absl::StatusOr<BuiltModel> TryBuild(Attempts& attempts, std::string_view file,
                                    v1::BuildRequest request) {
  const auto call = attempts.stub().Build(attempts.NewContext());
  do {
    request.set_data(file.substr(0, kChunkBytes));
    file.remove_prefix(request.data().size());
  } while (call->Write(request) && !file.empty());
  call->WritesDone();
  return ReadFile<v1::BuildResponse>(attempts, *call);
}

}  // namespace

Client::Client(std::string_view server, ClientOptions options)
    : connection_(std::make_shared<Connection>(server, std::move(options))) {}

absl::StatusOr<v1::Session> Client::CreateSession(
    std::string_view id, const v1::SessionOptions& options) const {
  const auto request =
      RequestToMake<v1::CreateSessionRequest>(OrRandom(id), options);
  return Attempts(connection_, request.session_id())
      .Call(&Stub::CreateSession, request);
}

absl::StatusOr<v1::Session> Client::ImportSession(
    std::string_view file, std::string_view id, const Reading& reading,
    const v1::SessionOptions& options) const {
  auto request = RequestToMake<v1::CreateSessionRequest>(OrRandom(id), options);
  reading.CopyTo(request);
  return CallWithFile({connection_, request.session_id()}, &Stub::CreateSession,
                      request, file);
}

absl::StatusOr<v1::Session> Client::ForkSession(
    std::string_view original, std::string_view id,
    const v1::SessionOptions& options) const {
  auto request = RequestToMake<v1::ForkSessionRequest>(original, options);
  request.set_fork_id(OrRandom(id));
  return Attempts(connection_, original).Call(&Stub::ForkSession, request);
}

absl::StatusOr<v1::Session> Client::GetSession(std::string_view id) const {
  return Attempts(connection_, id)
      .Call(&Stub::GetSession, RequestFor<v1::GetSessionRequest>(id));
}

absl::StatusOr<std::vector<v1::Session>> Client::ListSessions(
    const std::map<std::string, std::string>& labels) const {
  Attempts attempts(connection_, "");
  std::vector<v1::Session> sessions;
  v1::ListSessionsRequest request;
  request.mutable_labels()->insert(labels.begin(), labels.end());
  do {
    ASSIGN_OR_RETURN(const auto page,
                     attempts.Call(&Stub::ListSessions, request));
    sessions.insert(sessions.end(), page.sessions().begin(),
                    page.sessions().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return sessions;
}

absl::StatusOr<v1::Session> Client::UpdateSession(
    const v1::UpdateSessionRequest& request) const {
  return Attempts(connection_, request.session_id())
      .Call(&Stub::UpdateSession, request);
}

absl::Status Client::DeleteSession(std::string_view id) const {
  Attempts attempts(connection_, id);
  const absl::Status status =
      attempts
          .Call(&Stub::DeleteSession, RequestFor<v1::DeleteSessionRequest>(id))
          .status();
  return absl::IsNotFound(status) && attempts.repeating() ? absl::OkStatus()
                                                          : status;
}

absl::StatusOr<v1::CreateTokenResponse> Client::CreateToken(
    const v1::CreateTokenRequest& request) const {
  return Attempts(connection_, request.session_id())
      .Call(&Stub::CreateToken, request);
}

absl::StatusOr<v1::ApplyResponse> Client::Apply(std::string_view session,
                                                v1::ApplyRequest batch) const {
  Identity identity = connection_->Borrow();
  identity.Stamp(batch);
  batch.set_session_id(session);
  Attempts attempts(connection_, session);
  absl::StatusOr<v1::ApplyResponse> answer =
      attempts.Repeat([&]() -> absl::StatusOr<v1::ApplyResponse> {
        v1::ApplyRequest stand_in;
        ASSIGN_OR_RETURN(const auto message,
                         TryToFit(attempts, batch, stand_in));
        return attempts.Try(&Stub::Apply, *message);
      });
  if (answer.ok()) answer = Complete(attempts, batch, *std::move(answer));
  connection_->Return(std::move(identity));
  return answer;
}

absl::StatusOr<v1::SyncResponse> Client::Sync(std::string_view session,
                                              std::string_view file,
                                              const Reading& reading,
                                              bool force) const {
  auto request = RequestFor<v1::SyncRequest>(session);
  request.set_force(force);
  reading.CopyTo(request);
  return CallWithFile({connection_, session}, &Stub::Sync, request, file);
}

std::unique_ptr<EditStream> Client::Edit(std::string_view session) const {
  return OpenEditStream(connection_, session);
}

std::unique_ptr<Viewer> Client::Watch(std::string_view session, Mirror& mirror,
                                      const WatchOptions& options) const {
  return OpenViewer(connection_, session, options, mirror);
}

absl::StatusOr<std::vector<v1::NodeReport>> Client::Query(
    std::string_view session, std::string_view query,
    std::string_view subtree) const {
  auto request = RequestFor<v1::QueryRequest>(session);
  request.mutable_filter()->set_query(query);
  request.mutable_filter()->set_subtree(subtree);
  request.set_page_size(1000);
  Attempts attempts(connection_, session);
  std::vector<v1::NodeReport> nodes;
  do {
    ASSIGN_OR_RETURN(const auto page, attempts.Call(&Stub::Query, request));
    nodes.insert(nodes.end(), page.nodes().begin(), page.nodes().end());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return nodes;
}

absl::StatusOr<v1::Clock> Client::UpdateClock(
    const v1::UpdateClockRequest& request) const {
  Attempts attempts(connection_, request.session_id());
  return request.steps() > 0 && !request.rewind()
             ? attempts.Try(&Stub::UpdateClock, request)
             : attempts.Call(&Stub::UpdateClock, request);
}

absl::StatusOr<v1::ListSystemsResponse> Client::ListSystems() const {
  return Attempts(connection_, "")
      .Call(&Stub::ListSystems, v1::ListSystemsRequest());
}

absl::StatusOr<v1::ListPluginsResponse> Client::ListPlugins() const {
  return Attempts(connection_, "")
      .Call(&Stub::ListPlugins, v1::ListPluginsRequest());
}

absl::StatusOr<v1::ComputeQuantitiesResponse> Client::Ask(
    const v1::ComputeQuantitiesRequest& request) const {
  return ReadMerged({connection_, request.session_id()},
                    &Stub::ComputeQuantities, request);
}

absl::StatusOr<v1::FindRoomsResponse> Client::Ask(
    const v1::FindRoomsRequest& request) const {
  return ReadMerged({connection_, request.session_id()}, &Stub::FindRooms,
                    request);
}

absl::StatusOr<v1::FindClashesResponse> Client::Ask(
    const v1::FindClashesRequest& request) const {
  return ReadMerged({connection_, request.session_id()}, &Stub::FindClashes,
                    request);
}

absl::StatusOr<v1::CheckSceneResponse> Client::Ask(
    const v1::CheckSceneRequest& request) const {
  return ReadMerged({connection_, request.session_id()}, &Stub::CheckScene,
                    request);
}

absl::StatusOr<v1::DescribeSceneResponse> Client::Ask(
    const v1::DescribeSceneRequest& request) const {
  return Attempts(connection_, request.session_id())
      .Call(&Stub::DescribeScene, request);
}

absl::StatusOr<v1::CheckPlacementResponse> Client::Ask(
    const v1::CheckPlacementRequest& request) const {
  return Attempts(connection_, request.session_id())
      .Call(&Stub::CheckPlacement, request);
}

absl::StatusOr<v1::CastRayResponse> Client::Ask(
    const v1::CastRayRequest& request) const {
  return Attempts(connection_, request.session_id())
      .Call(&Stub::CastRay, request);
}

absl::StatusOr<std::string> Client::ReadImage(std::string_view uri) const {
  Attempts attempts(connection_, "");
  v1::ReadImageRequest request;
  request.set_uri(uri);
  for (std::string image;; request.set_offset(image.size())) {
    ASSIGN_OR_RETURN(const auto piece,
                     attempts.Call(&Stub::ReadImage, request));
    image += piece.data();
    if (image.size() >= piece.size()) return image;
  }
}

absl::StatusOr<std::string> Client::Export(
    std::string_view session, v1::Format format,
    const v1::ExportOptions& options,
    std::vector<v1::Diagnostic>* warnings) const {
  auto request = RequestFor<v1::ExportRequest>(session);
  request.set_format(format);
  *request.mutable_options() = options;
  ASSIGN_OR_RETURN(BuiltModel model,
                   ReadExport({connection_, session}, request));
  if (warnings != nullptr) *warnings = std::move(model.warnings);
  return std::move(model.file);
}

absl::StatusOr<BuiltModel> Client::ExportObj(
    std::string_view session, const v1::ExportOptions& options) const {
  auto request = RequestFor<v1::ExportRequest>(session);
  request.set_format(v1::FORMAT_OBJ);
  request.set_with_materials(true);
  *request.mutable_options() = options;
  return ReadExport({connection_, session}, request);
}

absl::StatusOr<BuiltModel> Client::Build(std::string_view file,
                                         v1::Format format,
                                         const v1::ExportOptions& options,
                                         const Reading& reading) const {
  v1::BuildRequest request;
  request.set_format(format);
  reading.CopyTo(request);
  *request.mutable_options() = options;
  Attempts attempts(connection_, "");
  return attempts.Repeat([&] { return TryBuild(attempts, file, request); });
}

}  // namespace lintel::client
