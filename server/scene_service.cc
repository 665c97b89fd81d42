#include "server/scene_service.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/time/clock.h"
#include "formats/files.h"
#include "lintel/v1/service.grpc.pb.h"

namespace lintel::server {
namespace {

using Call = grpc::CallbackServerContext;
using Unary = grpc::ServerUnaryReactor;

constexpr int kDefaultPageSize = 100;
constexpr int kMaxPageSize = 1000;

Unary* Finish(Unary* reactor, const absl::Status& status) {
  reactor->Finish(ToGrpc(status));
  return reactor;
}

template <typename Response>
Unary* Finish(Unary* reactor, absl::StatusOr<Response> result,
              Response* response) {
  if (result.ok()) *response = std::move(*result);
  return Finish(reactor, result.status());
}

class SceneService final : public v1::SceneService::CallbackService {
 public:
  explicit SceneService(const Backend& backend) : backend_(backend) {}

  Unary* CreateSession(Call* call, const v1::CreateSessionRequest* request,
                       v1::Session* response) override {
    Unary* reactor = call->DefaultReactor();
    const absl::StatusOr<std::string> id =
        SessionIdOf(*call, request->session_id());
    const absl::Status status =
        id.ok() ? backend_.sessions.CheckNewId(*id) : id.status();
    if (!status.ok()) return Finish(reactor, status);
    backend_.runtime.workers.Enqueue([=, this, id = *id] {
      Diagnostics warnings;
      absl::StatusOr<Scene> scene = SceneOf(*request, warnings);
      if (!scene.ok()) {
        Finish(reactor, scene.status());
        return;
      }
      Finish(
          reactor,
          backend_.sessions.Create(id, *std::move(scene), std::move(warnings)),
          response);
    });
    return reactor;
  }

  Unary* GetSession(Call* call, const v1::GetSessionRequest* request,
                    v1::Session* response) override {
    Unary* reactor = call->DefaultReactor();
    const auto session = SessionOf(backend_, *call, request->session_id());
    if (!session.ok()) return Finish(reactor, session.status());
    (*session)->Read([=, session = session->get()](const World&, uint64_t) {
      *response = session->Describe();
      Finish(reactor, absl::OkStatus());
    });
    return reactor;
  }

  Unary* ListSessions(Call* call, const v1::ListSessionsRequest* request,
                      v1::ListSessionsResponse* response) override {
    if (request->page_size() < 0) {
      return Finish(
          call->DefaultReactor(),
          absl::InvalidArgumentError("page_size must not be negative"));
    }
    const size_t size = request->page_size() == 0
                            ? kDefaultPageSize
                            : std::min(request->page_size(), kMaxPageSize);
    std::vector<v1::Session> page =
        backend_.sessions.List(request->page_token(), size + 1);
    if (page.size() > size) {
      page.pop_back();
      response->set_next_page_token(page.back().id());
    }
    response->mutable_sessions()->Add(page.begin(), page.end());
    return Finish(call->DefaultReactor(), absl::OkStatus());
  }

  Unary* DeleteSession(Call* call, const v1::DeleteSessionRequest* request,
                       google::protobuf::Empty*) override {
    const absl::StatusOr<std::string> id =
        SessionIdOf(*call, request->session_id());
    return Finish(call->DefaultReactor(),
                  id.ok() ? backend_.sessions.Delete(*id) : id.status());
  }

  Unary* Apply(Call* call, const v1::ApplyRequest* request,
               v1::ApplyResponse* response) override {
    Unary* reactor = call->DefaultReactor();
    const auto session = SessionOf(backend_, *call, request->session_id());
    if (!session.ok()) return Finish(reactor, session.status());
    auto batch = BatchOf(backend_, *request);
    if (!batch.ok()) return Finish(reactor, batch.status());
    (*session)->Apply(*std::move(batch),
                      [=](absl::StatusOr<v1::ApplyResponse> reply) {
                        Finish(reactor, std::move(reply), response);
                      });
    return reactor;
  }

  Unary* Upload(Call* call, const v1::UploadRequest* request,
                v1::UploadResponse* response) override {
    return Finish(call->DefaultReactor(),
                  backend_.uploads.Append(*request, absl::Now()), response);
  }

  grpc::ServerBidiReactor<v1::ApplyRequest, v1::ApplyResponse>* Edit(
      Call* call) override {
    return StartEdit(backend_, *call);
  }

  grpc::ServerWriteReactor<v1::SceneUpdate>* Watch(
      Call* call, const v1::WatchRequest* request) override {
    return StartWatch(backend_, *call, *request);
  }

  grpc::ServerWriteReactor<v1::ExportResponse>* Export(
      Call* call, const v1::ExportRequest* request) override {
    return StartExport(backend_, *call, *request);
  }

 private:
  absl::StatusOr<Scene> SceneOf(const v1::CreateSessionRequest& request,
                                Diagnostics& warnings) const {
    const Engine& engine = backend_.runtime.engine;
    if (request.has_file()) {
      return ReadScene(engine, request.file(), warnings, request.units());
    }
    if (!request.has_upload_id()) {
      return ReadScene(engine, request.scene(), warnings, request.units());
    }
    absl::StatusOr<std::string> file =
        backend_.uploads.Take(request.upload_id(), absl::Now());
    if (!file.ok()) return file.status();
    return ReadScene(engine, *std::move(file), warnings, request.units());
  }

  const Backend backend_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeSceneService(const Backend& backend) {
  return std::make_unique<SceneService>(backend);
}

}  // namespace lintel::server
