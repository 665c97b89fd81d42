#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "clients/cpp/attempts.h"
#include "clients/cpp/streams.h"
#include "wire/mesh_codec.h"
#include "wire/status_macros.h"

namespace lintel::client {
namespace {

// Joins the messages of a large update into one SceneUpdate.
class Joiner {
 public:
  void Add(v1::SceneUpdate fragment) {
    spill_ += std::exchange(*fragment.mutable_spill(), {});
    if (update_) {
      update_->MergeFrom(fragment);
    } else {
      update_ = std::move(fragment);
    }
  }

  // Returns the update made of the messages added since the last Take.
  absl::StatusOr<v1::SceneUpdate> Take() {
    v1::SceneUpdate update = *std::exchange(update_, std::nullopt);
    if (update.MergeFromString(std::exchange(spill_, {})) &&
        std::ranges::all_of(*update.mutable_meshes(), UnpackMesh)) {
      update.clear_drawable();
      return update;
    }
    return absl::DataLossError("the update's pieces do not make a message");
  }

 private:
  std::optional<v1::SceneUpdate> update_;
  std::string spill_;
};

// Builds a temporary mirror from the part of a snapshot that has arrived, for
// WatchOptions::on_progress.
class Preview {
 public:
  // Adds one message. Returns the mirror if it has grown, and otherwise null.
  const Mirror* Add(const v1::SceneUpdate& fragment) {
    joiner_.Add(fragment);
    if (!fragment.drawable()) return nullptr;
    absl::StatusOr<v1::SceneUpdate> piece = joiner_.Take();
    if (!piece.ok()) return nullptr;
    piece->set_reset(mirror_.cursor().sequence() == 0);
    piece->set_from_sequence(mirror_.cursor().sequence());
    return mirror_.Apply(*piece).ok() ? &mirror_ : nullptr;
  }

 private:
  Joiner joiner_;
  Mirror mirror_;
};

class ResumingViewer final : public Viewer {
 public:
  ResumingViewer(std::shared_ptr<Connection> connection,
                 std::string_view session, WatchOptions options, Mirror& mirror)
      : options_(std::move(options)),
        mirror_(mirror),
        attempts_(std::move(connection), session, Attempts::Span::kStream) {
    Connect();
  }

  ~ResumingViewer() override {
    Cancel();
    if (call_ != nullptr) call_->Finish();
  }

  absl::StatusOr<v1::SceneUpdate> Next() override {
    RETURN_IF_ERROR(end_);
    absl::StatusOr<v1::SceneUpdate> update =
        attempts_.Repeat([this] { return TryRead(); });
    end_ = update.ok() ? mirror_.Apply(*update) : update.status();
    RETURN_IF_ERROR(end_);
    return update;
  }

  size_t bytes_received() const override { return bytes_received_; }
  void Cancel() override { attempts_.Cancel(); }

 private:
  void Connect() {
    v1::WatchRequest request;
    request.set_session_id(attempts_.session());
    *request.mutable_resume() = mirror_.cursor();
    request.set_include_authored(options_.include_authored);
    request.mutable_filter()->set_query(options_.query);
    request.mutable_filter()->set_subtree(options_.subtree);
    request.set_compress(options_.compress);
    call_ = attempts_.stub().Watch(attempts_.NewContext(), request);
  }

  absl::StatusOr<v1::SceneUpdate> TryRead() {
    if (call_ == nullptr) Connect();
    Joiner joiner;
    Preview preview;
    for (v1::SceneUpdate fragment; call_->Read(&fragment);) {
      attempts_.Progress();
      bytes_received_ += fragment.ByteSizeLong();
      const bool last = fragment.last();
      if (options_.on_progress && fragment.reset() && !last) {
        if (const Mirror* so_far = preview.Add(fragment)) {
          options_.on_progress(
              *so_far,
              1.0 * so_far->node_count() / std::max(fragment.node_count(), 1U));
        }
      }
      joiner.Add(std::exchange(fragment, {}));
      if (last) return joiner.Take();
    }
    absl::Status status =
        attempts_.ToStatus(std::exchange(call_, nullptr)->Finish());
    status.Update(absl::UnavailableError("the server ended the stream"));
    return status;
  }

  const WatchOptions options_;
  Mirror& mirror_;
  Attempts attempts_;
  std::unique_ptr<grpc::ClientReader<v1::SceneUpdate>> call_;
  absl::Status end_;
  size_t bytes_received_ = 0;
};

}  // namespace

std::unique_ptr<Viewer> OpenViewer(std::shared_ptr<Connection> connection,
                                   std::string_view session,
                                   const WatchOptions& options,
                                   Mirror& mirror) {
  return std::make_unique<ResumingViewer>(std::move(connection), session,
                                          options, mirror);
}

}  // namespace lintel::client
