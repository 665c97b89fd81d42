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
  BuildStream(const Backend& backend, Call& call, const Caller& caller)
      : FileStream(backend, call, caller),
        input_bytes_(runtime_.ledger, kMaxUploadBytes, caller.tenant) {}

  void Start() { StartRead(&request_); }

  void OnReadDone(bool ok) override {
    if (!ok) {
      return runtime_.tasks.EnqueueHeavy(caller_.tenant, [this] {
        Diagnostics warnings;
        Send(Build(warnings), warnings);
      });
    }
    const size_t size = input_.size() + request_.data().size();
    absl::Status status = CheckLimit(runtime_.limits, kMaxImportBytes, size);
    if (status.ok()) status = input_bytes_.Resize(size, caller_);
    if (!status.ok()) return Finish(ToGrpc(status));
    input_ += request_.data();
    request_.clear_data();
    if (!std::exchange(begun_, true)) settings_ = request_;
    StartRead(&request_);
  }

 private:
  absl::StatusOr<std::string> Build(Diagnostics& warnings) {
    if (call_.IsCancelled()) return absl::CancelledError();
    RETURN_IF_ERROR(CheckMemory(runtime_.limits));
    absl::StatusOr<Scene> scene = ReadScene(runtime_.engine, std::move(input_),
                                            warnings, settings_.units());
    input_bytes_.Set(0);
    if (!scene.ok()) return scene.status();
    LiveScene live(runtime_, *std::move(scene), Receipts());
    if (!live.usage.first_excess().empty()) {
      return absl::ResourceExhaustedError(live.usage.first_excess());
    }
    runtime_.metrics.CountPass(live.world.Update());
    live.world.AppendDiagnostics(warnings);
    return WriteModel(Model::Capture(live.world), settings_.format(),
                      settings_.options(), warnings);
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
      std::make_shared<BuildStream>(backend, call, pass.grant.caller);
  RETURN_IF_ERROR(backend.streams.Add(stream, kMaxViewers, pass));
  stream->Start();
  return stream.get();
}

}  // namespace lintel::server
