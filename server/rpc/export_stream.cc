#include <memory>

#include "formats/files.h"
#include "server/limits/limits.h"
#include "server/rpc/calls.h"
#include "server/rpc/file_stream.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

using ExportReactor = grpc::ServerWriteReactor<v1::ExportResponse>;

class ExportStream final
    : public FileStream<ExportReactor, v1::ExportResponse> {
 public:
  ExportStream(const Backend& backend, Call& call, const std::string& tenant,
               const v1::ExportRequest& request)
      : FileStream(backend, call, tenant),
        format_(request.format()),
        options_(request.options()),
        with_materials_(request.with_materials()) {}

  void Start(Session& session) {
    absl::Status status = CheckOptions(format_, options_);
    if (with_materials_ && format_ != v1::FORMAT_OBJ) {
      status.Update(
          absl::InvalidArgumentError("with_materials is only for OBJ"));
    }
    if (status.ok() && !NeedsGeometry(format_)) status = place_.Resize(1);
    if (!status.ok()) return Finish(ToGrpc(status));
    if (!NeedsGeometry(format_)) {
      return session.Post([this](SessionState& state) { SaveAuthored(state); });
    }
    const absl::StatusOr<v1::Session> described = session.state().Describe();
    if (!described.ok()) return Finish(ToGrpc(described.status()));
    session.Ask(
        Lane::kExport, AbandonmentOf(call_),
        [this, project_id = described->project_id()](const Revision& revision) {
          warnings_ = revision.snapshot->world().Unbuilt();
          Model model = Model::Of(revision.snapshot);
          model.project_id = project_id;
          return WriteRevision(model, revision.number);
        },
        [this](const absl::Status& written) { Send(written); });
  }

 private:
  // Authored state needs no build, so it can be saved whatever the build does,
  // and when memory is short. The turn only copies the scene, which shares its
  // content.
  void SaveAuthored(SessionState& state) {
    if (call_.IsCancelled()) return Finish(grpc::Status::CANCELLED);
    absl::StatusOr<Scene> scene = state.CopyScene();
    if (!scene.ok()) return Finish(ToGrpc(scene.status()));
    runtime_.tasks.Enqueue(
        tenant_, Lane::kExport,
        [this, scene = *std::move(scene),
         number = state.Describe()->revision()] {
          Send(call_.IsCancelled()
                   ? absl::CancelledError()
                   : WriteRevision(Model::OfAuthored(runtime_.engine, scene),
                                   number));
        });
  }

  absl::Status WriteRevision(const Model& model, uint64_t revision) {
    chunk_.set_revision(revision);
    if (with_materials_) {
      v1::ExportOptions options;
      *options.mutable_scope() = options_.scope();
      ASSIGN_OR_RETURN(const size_t size,
                       Write(model, v1::FORMAT_MTL, options));
      chunk_.set_materials_size(size);
    }
    return Write(model, format_, options_).status();
  }

  // Session::Ask counts the exports of geometry, and this those of scene files.
  Share place_{runtime_.ledger, kMaxQuestions, tenant_};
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
      backend, call, target.pass.grant.tenant, request);
  RETURN_IF_ERROR(backend.streams.Add(stream, kMaxViewers, target.pass));
  stream->Start(*target.session);
  return stream.get();
}

}  // namespace lintel::server
