#include <memory>

#include "formats/files.h"
#include "server/limits/limits.h"
#include "server/limits/memory.h"
#include "server/rpc/calls.h"
#include "server/rpc/file_stream.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

using ExportReactor = grpc::ServerWriteReactor<v1::ExportResponse>;

class ExportStream final
    : public FileStream<ExportReactor, v1::ExportResponse> {
 public:
  ExportStream(const Backend& backend, Call& call, const Caller& caller,
               const v1::ExportRequest& request)
      : FileStream(backend, call, caller),
        format_(request.format()),
        options_(request.options()),
        with_materials_(request.with_materials()) {}

  void Start(Session& session) {
    absl::Status status = CheckOptions(format_, options_);
    if (with_materials_ && format_ != v1::FORMAT_OBJ) {
      status.Update(
          absl::InvalidArgumentError("with_materials is only for OBJ"));
    }
    // Authored state can be exported even when memory is short.
    if (NeedsGeometry(format_)) status.Update(CheckMemory(runtime_.limits));
    if (!status.ok()) return Finish(ToGrpc(status));
    if (!NeedsGeometry(format_)) {
      return session.Post([this](SessionState& state) { SaveAuthored(state); });
    }
    session.Read([this](const absl::StatusOr<Revision>& revision) {
      if (!revision.ok()) return Finish(ToGrpc(revision.status()));
      SendFile(Model::Of(revision->snapshot), revision->number);
    });
  }

 private:
  // Authored state needs no build, so it can be saved in quarantine too. The
  // turn only copies the scene, which shares its content.
  void SaveAuthored(SessionState& state) {
    const absl::Status status = state.VisitScene([&](const Scene& scene) {
      runtime_.tasks.EnqueueHeavy(
          caller_.tenant, [this, scene, number = state.Describe()->revision()] {
            SendFile(Model::OfAuthored(runtime_.engine, scene), number);
          });
    });
    if (!status.ok()) Finish(ToGrpc(status));
  }

  void SendFile(const Model& model, uint64_t revision) {
    chunk_.set_revision(revision);
    Diagnostics warnings;
    Send(call_.IsCancelled() ? absl::CancelledError() : Write(model, warnings),
         warnings);
  }

  absl::StatusOr<std::string> Write(const Model& model, Diagnostics& warnings) {
    absl::StatusOr<std::string> file =
        WriteModel(model, format_, options_, warnings);
    if (!file.ok() || !with_materials_) return file;
    v1::ExportOptions options;
    *options.mutable_scope() = options_.scope();
    ASSIGN_OR_RETURN(const std::string materials,
                     WriteModel(model, v1::FORMAT_MTL, options, warnings));
    chunk_.set_materials_size(materials.size());
    file->insert(0, materials);
    return file;
  }

  const v1::Format format_;
  const v1::ExportOptions options_;
  const bool with_materials_;
};

}  // namespace

absl::StatusOr<ExportReactor*> StartExport(const Backend& backend, Call& call,
                                           const v1::ExportRequest& request) {
  ASSIGN_OR_RETURN(const Target target, Admit(backend, call, {v1::RIGHT_VIEW},
                                              request.session_id()));
  const auto stream = std::make_shared<ExportStream>(
      backend, call, target.pass.grant.caller, request);
  RETURN_IF_ERROR(backend.streams.Add(stream, kMaxViewers, target.pass));
  stream->Start(*target.session);
  return stream.get();
}

}  // namespace lintel::server
