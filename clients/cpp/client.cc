#include "clients/cpp/client.h"

#include <optional>
#include <utility>

#include "clients/cpp/connection.h"

namespace lintel::client {
namespace {

using Stub = Connection::Stub;

template <typename Request>
Request RequestFor(std::string_view session) {
  Request request;
  request.set_session_id(session);
  return request;
}

// A streaming call, which is cancelled unless it has ended.
template <typename Rpc>
class Stream {
 public:
  template <typename Open>
  Stream(std::shared_ptr<Connection> connection, std::string_view session,
         Open open)
      : connection_(std::move(connection)) {
    Connection::Route(session, call_);
    rpc_ = open(connection_->stub(), &call_);
  }

  ~Stream() {
    Cancel();
    if (!end_) rpc_->Finish();
  }

  Rpc& rpc() { return *rpc_; }
  const Connection& connection() const { return *connection_; }
  void Cancel() { call_.TryCancel(); }

  // None of these streams is meant to end before its reader has had enough.
  template <typename Message>
  absl::Status Read(Message& message) {
    if (!end_ && rpc_->Read(&message)) return absl::OkStatus();
    if (!end_) {
      end_ = connection_->ToStatus(rpc_->Finish());
      end_->Update(absl::UnavailableError("the server ended the stream"));
    }
    return *end_;
  }

 private:
  const std::shared_ptr<Connection> connection_;
  grpc::ClientContext call_;
  std::unique_ptr<Rpc> rpc_;
  std::optional<absl::Status> end_;
};

class GrpcEditStream final : public EditStream {
 public:
  GrpcEditStream(std::shared_ptr<Connection> connection,
                 std::string_view session)
      : session_(session),
        stream_(std::move(connection), session,
                [](Stub& stub, auto* call) { return stub.Edit(call); }) {}

  absl::Status Send(v1::ApplyRequest batch) override {
    absl::Status status = stream_.connection().Prepare(session_, batch);
    if (status.ok()) stream_.rpc().Write(batch);
    return status;
  }

  absl::StatusOr<v1::ApplyResponse> Receive() override {
    v1::ApplyResponse reply;
    if (absl::Status status = stream_.Read(reply); !status.ok()) return status;
    return reply;
  }

 private:
  const std::string session_;
  Stream<grpc::ClientReaderWriter<v1::ApplyRequest, v1::ApplyResponse>> stream_;
};

class GrpcViewer final : public Viewer {
 public:
  GrpcViewer(std::shared_ptr<Connection> connection,
             const v1::WatchRequest& request, Mirror& mirror)
      : mirror_(mirror),
        stream_(
            std::move(connection), request.session_id(),
            [&](Stub& stub, auto* call) { return stub.Watch(call, request); }) {
  }

  absl::StatusOr<v1::SceneUpdate> Next() override {
    v1::SceneUpdate update;
    std::string spill;
    while (!update.last()) {
      v1::SceneUpdate fragment;
      if (absl::Status status = stream_.Read(fragment); !status.ok()) {
        return status;
      }
      spill += fragment.spill();
      fragment.clear_spill();
      update.MergeFrom(fragment);
    }
    if (!update.MergeFromString(spill)) {
      return absl::DataLossError("the update's pieces do not make a message");
    }
    if (absl::Status status = mirror_.Apply(update); !status.ok()) {
      return status;
    }
    return update;
  }

  void Cancel() override { stream_.Cancel(); }

 private:
  Mirror& mirror_;
  Stream<grpc::ClientReader<v1::SceneUpdate>> stream_;
};

}  // namespace

Client::Client(std::string_view server)
    : connection_(std::make_shared<Connection>(server)) {}

absl::StatusOr<v1::Session> Client::CreateSession(std::string_view id) const {
  return connection_->Call(&Stub::CreateSession, id,
                           RequestFor<v1::CreateSessionRequest>(id));
}

absl::StatusOr<v1::Session> Client::ImportSession(std::string_view file,
                                                  std::string_view id,
                                                  v1::Units units) const {
  auto request = RequestFor<v1::CreateSessionRequest>(id);
  request.set_units(units);
  if (file.size() <= Connection::kChunkBytes) {
    request.set_file(file);
  } else {
    const absl::StatusOr<std::string> upload = connection_->Upload(id, file);
    if (!upload.ok()) return upload.status();
    request.set_upload_id(*upload);
  }
  return connection_->Call(&Stub::CreateSession, id, request);
}

absl::StatusOr<v1::Session> Client::GetSession(std::string_view id) const {
  return connection_->Call(&Stub::GetSession, id,
                           RequestFor<v1::GetSessionRequest>(id));
}

absl::StatusOr<std::vector<v1::Session>> Client::ListSessions() const {
  std::vector<v1::Session> sessions;
  v1::ListSessionsRequest request;
  do {
    const auto page = connection_->Call(&Stub::ListSessions, "", request);
    if (!page.ok()) return page.status();
    sessions.insert(sessions.end(), page->sessions().begin(),
                    page->sessions().end());
    request.set_page_token(page->next_page_token());
  } while (!request.page_token().empty());
  return sessions;
}

absl::Status Client::DeleteSession(std::string_view id) const {
  return connection_
      ->Call(&Stub::DeleteSession, id, RequestFor<v1::DeleteSessionRequest>(id))
      .status();
}

absl::StatusOr<v1::ApplyResponse> Client::Apply(std::string_view session,
                                                v1::ApplyRequest batch) const {
  if (absl::Status status = connection_->Prepare(session, batch);
      !status.ok()) {
    return status;
  }
  return connection_->Call(&Stub::Apply, session, batch);
}

std::unique_ptr<EditStream> Client::Edit(std::string_view session) const {
  return std::make_unique<GrpcEditStream>(connection_, session);
}

std::unique_ptr<Viewer> Client::Watch(std::string_view session, Mirror& mirror,
                                      const WatchOptions& options) const {
  auto request = RequestFor<v1::WatchRequest>(session);
  *request.mutable_resume() = mirror.cursor();
  request.set_include_authored(options.include_authored);
  return std::make_unique<GrpcViewer>(connection_, request, mirror);
}

absl::StatusOr<std::string> Client::Export(std::string_view session,
                                           v1::Format format) const {
  auto request = RequestFor<v1::ExportRequest>(session);
  request.set_format(format);
  Stream<grpc::ClientReader<v1::ExportResponse>> stream(
      connection_, session,
      [&](Stub& stub, auto* call) { return stub.Export(call, request); });
  std::string file;
  for (v1::ExportResponse chunk; !chunk.last(); file += chunk.data()) {
    if (absl::Status status = stream.Read(chunk); !status.ok()) return status;
  }
  return file;
}

}  // namespace lintel::client
