#include <memory>
#include <string>
#include <utility>

#include "formats/files.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "server/rpc/calls.h"
#include "server/rpc/file_stream.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

using BuildReactor =
    grpc::ServerBidiReactor<v1::BuildRequest, v1::BuildResponse>;

class BuildStream final : public FileStream<BuildReactor, v1::BuildResponse> {
 public:
  BuildStream(const Backend& backend, Call& call, const std::string& tenant)
      : FileStream(backend, call, tenant),
        input_bytes_(runtime_.ledger, kMaxUploadBytes, tenant) {}

  void Start() { StartRead(&request_); }

  void OnReadDone(bool ok) override {
    if (!ok) {
      return runtime_.tasks.Enqueue(tenant_, Lane::kConversion, [this] {
        Send(runtime_.supervisor.ResultOf(
            [this](absl::Duration) {
              return call_.IsCancelled() ? absl::CancelledError()
                                         : CheckHeadroom(runtime_.limits);
            },
            [this] { return Build(); }));
      });
    }
    const size_t size = input_.size() + request_.data().size();
    absl::Status status = CheckLimit(runtime_.limits, kMaxImportBytes, size);
    if (status.ok()) status = input_bytes_.Resize(size);
    if (!status.ok()) return Finish(ToGrpc(status));
    input_ += request_.data();
    request_.clear_data();
    if (!std::exchange(begun_, true)) settings_ = request_;
    StartRead(&request_);
  }

 private:
  absl::Status Build() {
    ASSIGN_OR_RETURN(Scene scene, ReadScene(runtime_.engine, std::move(input_),
                                            warnings_, Reading::Of(settings_)));
    input_bytes_.Set(0);
    if (const SceneUsage usage(scene, runtime_.limits);
        !usage.first_excess().empty()) {
      return absl::ResourceExhaustedError(usage.first_excess());
    }
    World world = MakeWorld(runtime_, tenant_, std::move(scene));
    ASSIGN_OR_RETURN(const PassReport pass, world.UpdateWithinBudget());
    runtime_.metrics.CountPass(pass);
    world.AppendDiagnostics(warnings_);
    return Write(Model::Capture(world), settings_.format(), settings_.options())
        .status();
  }

  Share input_bytes_;
  v1::BuildRequest request_;
  bool begun_ = false;
  v1::BuildRequest settings_;
  std::string input_;
};

}  // namespace

absl::StatusOr<BuildReactor*> StartBuild(const Backend& backend, Call& call) {
  ASSIGN_OR_RETURN(
      const Pass pass,
      Admit(backend, call, {v1::RIGHT_EDIT, /*whole_tenant=*/true}));
  const auto stream =
      std::make_shared<BuildStream>(backend, call, pass.grant.tenant);
  RETURN_IF_ERROR(backend.streams.Add(stream, kMaxViewers, pass));
  stream->Start();
  return stream.get();
}

}  // namespace lintel::server
