#include <memory>
#include <utility>

#include "formats/files.h"
#include "server/limits.h"
#include "server/memory.h"
#include "server/rpc/calls.h"
#include "server/rpc/file_stream.h"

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
    // The scene itself can always be saved.
    if (NeedsGeometry(format_)) status.Update(CheckMemory(runtime_.limits));
    if (!status.ok()) return Finish(ToGrpc(status));
    session.Post([this](SessionState& state) { Capture(state); });
  }

 private:
  // The session's turn is held only to capture the model, not to encode it.
  void Capture(SessionState& state) {
    if (call_.IsCancelled()) return Finish(grpc::Status::CANCELLED);
    absl::StatusOr<Model> model = ModelOf(state);
    if (!model.ok()) return Finish(ToGrpc(model.status()));
    chunk_.set_revision(state.Describe()->revision());
    runtime_.tasks.EnqueueHeavy(
        caller_.tenant, [this, model = *std::move(model)] {
          Diagnostics warnings;
          Send(call_.IsCancelled() ? absl::CancelledError()
                                   : Write(model, warnings),
               warnings);
        });
  }

  absl::StatusOr<std::string> Write(const Model& model, Diagnostics& warnings) {
    absl::StatusOr<std::string> file =
        WriteModel(model, format_, options_, warnings);
    if (!file.ok() || !with_materials_) return file;
    v1::ExportOptions options;
    *options.mutable_scope() = options_.scope();
    const absl::StatusOr<std::string> materials =
        WriteModel(model, v1::FORMAT_MTL, options, warnings);
    if (!materials.ok()) return materials.status();
    chunk_.set_materials_size(materials->size());
    file->insert(0, *materials);
    return file;
  }

  absl::StatusOr<Model> ModelOf(SessionState& state) const {
    if (NeedsGeometry(format_)) {
      const absl::StatusOr<const LiveScene*> live = state.Live();
      if (!live.ok()) return live.status();
      return Model::Capture((*live)->world);
    }
    Model model;
    absl::Status status = state.VisitScene([&](const Scene& scene) {
      model = Model::OfAuthored(runtime_.engine, scene);
    });
    if (!status.ok()) return status;
    return model;
  }

  const v1::Format format_;
  const v1::ExportOptions options_;
  const bool with_materials_;
};

}  // namespace

ExportReactor* StartExport(const Backend& backend, Call& call,
                           const v1::ExportRequest& request) {
  const auto target =
      Admit(backend, call, {v1::RIGHT_VIEW}, request.session_id());
  if (!target.ok()) return new RefusedStream<ExportReactor>(target.status());
  const auto stream = std::make_shared<ExportStream>(
      backend, call, target->pass.grant.caller, request);
  const absl::Status added =
      backend.streams.Add(stream, kMaxViewers, target->pass);
  if (!added.ok()) return new RefusedStream<ExportReactor>(added);
  stream->Start(*target->session);
  return stream.get();
}

}  // namespace lintel::server
