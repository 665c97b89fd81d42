#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "formats/files.h"
#include "server/feed/fragmenter.h"
#include "server/limits.h"
#include "server/memory.h"
#include "server/rpc/calls.h"

namespace lintel::server {
namespace {

using Reactor = grpc::ServerWriteReactor<v1::ExportResponse>;

// One step follows another, so it needs no lock.
class ExportStream final : public Reactor {
 public:
  ExportStream(const Runtime& runtime, const Call& call, const Caller& caller,
               v1::Format format)
      : runtime_(runtime),
        call_(call),
        caller_(caller),
        format_(format),
        share_(runtime.ledger, kMaxViewers, caller.tenant) {}

  void Start(Session& session) {
    absl::Status status = share_.Resize(1, caller_);
    // The scene itself can always be saved.
    if (NeedsGeometry(format_)) status.Update(CheckMemory(runtime_.limits));
    if (!status.ok()) return Finish(ToGrpc(status));
    session.Post([this](SessionState& state) { Capture(state); });
  }

  void OnWriteDone(bool ok) override {
    if (ok && !chunk_.last()) return SendChunk();
    Finish(ok ? grpc::Status::OK : grpc::Status::CANCELLED);
  }

  void OnDone() override { delete this; }

 private:
  // The session's turn is held only to capture the model, not to encode it.
  void Capture(SessionState& state) {
    if (call_.IsCancelled()) return Finish(grpc::Status::CANCELLED);
    absl::StatusOr<Model> model = ModelOf(state);
    if (!model.ok()) return Finish(ToGrpc(model.status()));
    chunk_.set_revision(state.Describe()->revision());
    runtime_.tasks.Enqueue(caller_.tenant,
                           [this, model = *std::move(model)] { Send(model); });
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

  void Send(const Model& model) {
    if (call_.IsCancelled()) return Finish(grpc::Status::CANCELLED);
    absl::StatusOr<std::string> file = WriteModel(model, format_);
    if (!file.ok()) return Finish(ToGrpc(file.status()));
    file_ = *std::move(file);
    SendChunk();
  }

  void SendChunk() {
    chunk_.set_data(
        std::string_view(file_).substr(sent_, kMaxMessageBytes - 64));
    sent_ += chunk_.data().size();
    chunk_.set_last(sent_ == file_.size());
    runtime_.metrics.CountSent(Metrics::Stream::kExport, chunk_.ByteSizeLong());
    StartWrite(&chunk_);
  }

  const Runtime& runtime_;
  const Call& call_;
  const Caller caller_;
  const v1::Format format_;
  Share share_;
  std::string file_;
  size_t sent_ = 0;
  v1::ExportResponse chunk_;
};

}  // namespace

Reactor* StartExport(const Backend& backend, Call& call,
                     const v1::ExportRequest& request) {
  const auto target =
      Admit(backend, call, {v1::RIGHT_VIEW}, request.session_id());
  if (!target.ok()) return new RefusedStream<Reactor>(target.status());
  auto* stream = new ExportStream(backend.runtime, call,
                                  target->pass.grant.caller, request.format());
  stream->Start(*target->session);
  return stream;
}

}  // namespace lintel::server
