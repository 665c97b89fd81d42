#include <string>
#include <utility>

#include "clients/cpp/attempts.h"
#include "clients/cpp/streams.h"

namespace lintel::client {
namespace {

class ResumingViewer final : public Viewer {
 public:
  ResumingViewer(std::shared_ptr<Connection> connection,
                 v1::WatchRequest request, Mirror& mirror)
      : request_(std::move(request)),
        mirror_(mirror),
        attempts_(std::move(connection), request_.session_id(),
                  Attempts::Span::kStream) {
    Connect();
  }

  ~ResumingViewer() override {
    Cancel();
    if (call_ != nullptr) call_->Finish();
  }

  absl::StatusOr<v1::SceneUpdate> Next() override {
    if (!end_.ok()) return end_;
    absl::StatusOr<v1::SceneUpdate> update =
        attempts_.Repeat([this] { return TryRead(); });
    end_ = update.ok() ? mirror_.Apply(*update) : update.status();
    if (!end_.ok()) return end_;
    return update;
  }

  void Cancel() override { attempts_.Cancel(); }

 private:
  void Connect() {
    *request_.mutable_resume() = mirror_.cursor();
    call_ = attempts_.stub().Watch(attempts_.NewContext(), request_);
  }

  absl::StatusOr<v1::SceneUpdate> TryRead() {
    if (call_ == nullptr) Connect();
    v1::SceneUpdate update;
    std::string spill;
    while (!update.last()) {
      v1::SceneUpdate fragment;
      if (!call_->Read(&fragment)) {
        absl::Status status =
            attempts_.ToStatus(std::exchange(call_, nullptr)->Finish());
        status.Update(absl::UnavailableError("the server ended the stream"));
        return status;
      }
      attempts_.Progress();
      spill += fragment.spill();
      fragment.clear_spill();
      update.MergeFrom(fragment);
    }
    if (update.MergeFromString(spill)) return update;
    return absl::DataLossError("the update's pieces do not make a message");
  }

  v1::WatchRequest request_;
  Mirror& mirror_;
  Attempts attempts_;
  std::unique_ptr<grpc::ClientReader<v1::SceneUpdate>> call_;
  absl::Status end_;
};

}  // namespace

std::unique_ptr<Viewer> OpenViewer(std::shared_ptr<Connection> connection,
                                   v1::WatchRequest request, Mirror& mirror) {
  return std::make_unique<ResumingViewer>(std::move(connection),
                                          std::move(request), mirror);
}

}  // namespace lintel::client
