#include "server/server.h"

#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>

#include <chrono>
#include <utility>

#include "absl/strings/str_cat.h"
#include "formats/files.h"
#include "server/http_server.h"
#include "server/scene_service.h"

namespace lintel::server {
namespace {

// How long calls may take to end by themselves when the server stops.
constexpr std::chrono::seconds kGrace(1);

class RunningServer final : public Server {
 public:
  RunningServer(const Engine& engine, const ServerOptions& options)
      : options_(options),
        metrics_(engine),
        workers_(options.threads),
        runtime_{engine, workers_, metrics_},
        sessions_(runtime_),
        service_(MakeSceneService({runtime_, sessions_, uploads_})) {}

  ~RunningServer() override {
    if (grpc_ == nullptr) return;
    grpc_->GetHealthCheckService()->Shutdown();
    sessions_.CloseAll(absl::UnavailableError("the server is stopping"));
    grpc_->Shutdown(std::chrono::system_clock::now() + kGrace);
    workers_.Drain();
  }

  absl::Status Listen() {
    if (absl::Status status = ListenForGrpc(); !status.ok()) return status;
    auto http = HttpServer::Start(
        options_.http, {{"/healthz", [] { return "ok\n"; }},
                        {"/metrics", [this] { return metrics_.Render(); }}});
    if (!http.ok()) return http.status();
    http_ = *std::move(http);
    options_.http.port = http_->port();
    return absl::OkStatus();
  }

  const Address& grpc_address() const override { return options_.grpc; }
  const Address& http_address() const override { return options_.http; }

  absl::StatusOr<v1::Session> Open(std::string id, std::string file,
                                   v1::Units units) override {
    absl::StatusOr<v1::Session> session;
    workers_.Run([&] {
      Diagnostics warnings;
      absl::StatusOr<Scene> scene =
          ReadScene(runtime_.engine, std::move(file), warnings, units);
      session = scene.ok() ? sessions_.Create(std::move(id), *std::move(scene),
                                              std::move(warnings))
                           : scene.status();
    });
    return session;
  }

 private:
  absl::Status ListenForGrpc() {
    grpc::EnableDefaultHealthCheckService(true);
    const std::string address = options_.grpc.ToString();
    grpc::ServerBuilder builder;
    // Or a second server would silently take half of this one's connections.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.AddListeningPort(address, grpc::InsecureServerCredentials(),
                             &options_.grpc.port);
    builder.RegisterService(service_.get());
    grpc_ = builder.BuildAndStart();
    if (grpc_ == nullptr) {
      return absl::UnavailableError(
          absl::StrCat("cannot listen on ", address,
                       ": it is in use, or not this machine's"));
    }
    grpc_->GetHealthCheckService()->SetServingStatus("lintel.v1.SceneService",
                                                     true);
    return absl::OkStatus();
  }

  ServerOptions options_;
  Metrics metrics_;
  Workers workers_;
  const Runtime runtime_;
  SessionTable sessions_;
  Uploads uploads_;
  const std::unique_ptr<grpc::Service> service_;
  std::unique_ptr<grpc::Server> grpc_;
  std::unique_ptr<HttpServer> http_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Start(
    const Engine& engine, const ServerOptions& options) {
  auto server = std::make_unique<RunningServer>(engine, options);
  if (absl::Status status = server->Listen(); !status.ok()) return status;
  return server;
}

}  // namespace lintel::server
