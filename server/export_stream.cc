#include <string>
#include <string_view>
#include <utility>

#include "formats/files.h"
#include "server/calls.h"
#include "server/fragmenter.h"

namespace lintel::server {
namespace {

// One step follows another, so it needs no lock.
class ExportStream final : public grpc::ServerWriteReactor<v1::ExportResponse> {
 public:
  ExportStream(const Runtime& runtime, v1::Format format)
      : runtime_(runtime), format_(format) {}

  // The session's turn is held only to capture the model, not to encode it.
  void Start(Session& session) {
    session.Read([this](const World& world, uint64_t revision) {
      chunk_.set_revision(revision);
      runtime_.workers.Enqueue(
          [this, model = Model::Capture(world)] { Send(model); });
    });
  }

  void OnWriteDone(bool ok) override {
    if (ok && !chunk_.last()) return SendChunk();
    Finish(ok ? grpc::Status::OK : grpc::Status::CANCELLED);
  }

  void OnDone() override { delete this; }

 private:
  void Send(const Model& model) {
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

  const Runtime runtime_;
  const v1::Format format_;
  std::string file_;
  size_t sent_ = 0;
  v1::ExportResponse chunk_;
};

}  // namespace

grpc::ServerWriteReactor<v1::ExportResponse>* StartExport(
    const Backend& backend, grpc::CallbackServerContext& call,
    const v1::ExportRequest& request) {
  auto* stream = new ExportStream(backend.runtime, request.format());
  const auto session = SessionOf(backend, call, request.session_id());
  if (session.ok()) {
    stream->Start(**session);
  } else {
    stream->Finish(ToGrpc(session.status()));
  }
  return stream;
}

}  // namespace lintel::server
