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

// One step follows another, so only End needs the lock.
class ExportStream final : public Reactor, public OpenStreams::Stream {
 public:
  ExportStream(const Backend& backend, Call& call, const Caller& caller,
               const v1::ExportRequest& request)
      : streams_(backend.streams),
        runtime_(backend.runtime),
        call_(call),
        caller_(caller),
        format_(request.format()),
        options_{request.compress()},
        bytes_(runtime_.ledger, kMaxExportBytes, caller.tenant) {}

  void Start(Session& session) {
    absl::Status status;
    // The scene itself can always be saved.
    if (NeedsGeometry(format_)) status.Update(CheckMemory(runtime_.limits));
    if (!status.ok()) return Finish(ToGrpc(status));
    session.Post([this](SessionState& state) { Capture(state); });
  }

  void OnWriteDone(bool ok) override {
    if (ok && !chunk_.last()) return SendChunk();
    Finish(ok ? grpc::Status::OK : grpc::Status::CANCELLED);
  }

  // An export that was accepted may finish while the server stops.
  void End(const absl::Status& why) override {
    absl::MutexLock lock(mutex_);
    if (!done_ && !absl::IsUnavailable(why)) call_.TryCancel();
  }

  void OnDone() override {
    {
      absl::MutexLock lock(mutex_);
      done_ = true;
    }
    streams_.Remove(this);
  }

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
    absl::StatusOr<std::string> file = WriteModel(model, format_, options_);
    const absl::Status status =
        file.ok() ? bytes_.Resize(file->size(), caller_) : file.status();
    if (!status.ok()) return Finish(ToGrpc(status));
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

  OpenStreams& streams_;
  const Runtime& runtime_;
  Call& call_;
  const Caller caller_;
  const v1::Format format_;
  const WriteOptions options_;
  Share bytes_;
  std::string file_;
  size_t sent_ = 0;
  v1::ExportResponse chunk_;
  absl::Mutex mutex_;
  bool done_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace

Reactor* StartExport(const Backend& backend, Call& call,
                     const v1::ExportRequest& request) {
  const auto target =
      Admit(backend, call, {v1::RIGHT_VIEW}, request.session_id());
  if (!target.ok()) return new RefusedStream<Reactor>(target.status());
  const auto stream = std::make_shared<ExportStream>(
      backend, call, target->pass.grant.caller, request);
  const absl::Status added =
      backend.streams.Add(stream, kMaxViewers, target->pass);
  if (!added.ok()) return new RefusedStream<Reactor>(added);
  stream->Start(*target->session);
  return stream.get();
}

}  // namespace lintel::server
