#include "server/cluster/relay.h"

#include <grpcpp/generic/generic_stub.h>

#include <utility>

#include "server/rpc/calls.h"

namespace lintel::server {

void Relay::Start(Hooks hooks) {
  hooks_ = std::move(hooks);
  absl::MutexLock lock(mutex_);
  if (stage_ == Stage::kRouting) StartRead(&request_);
}

void Relay::Connect(const std::shared_ptr<grpc::Channel>& channel,
                    const std::map<std::string, std::string>& metadata) {
  absl::MutexLock lock(mutex_);
  if (stage_ != Stage::kRouting) return;
  stage_ = Stage::kRelaying;
  for (const auto& [key, value] : metadata) context_.AddMetadata(key, value);
  grpc::GenericStub(channel).PrepareBidiStreamingCall(&context_, method_, {},
                                                      &onward_);
  onward_.AddHold();
  onward_.StartRead(&response_);
  if (client_streams_) {
    onward_.StartWrite(&request_);
  } else {
    onward_.StartWriteLast(&request_, {});
  }
  onward_.StartCall();
}

void Relay::End(const absl::Status& why) {
  const std::shared_ptr<Relay> alive = shared_from_this();
  absl::MutexLock lock(mutex_);
  if (stage_ == Stage::kRouting) {
    stage_ = Stage::kFinished;
    Finish(ToGrpc(why));
  } else if (stage_ != Stage::kFinished) {
    cut_.Update(why);
    context_.TryCancel();
  }
}

void Relay::OnReadDone(bool ok) {
  {
    absl::MutexLock lock(mutex_);
    if (stage_ == Stage::kRelaying) {
      return ok ? onward_.StartWrite(&request_) : onward_.StartWritesDone();
    }
    if (stage_ != Stage::kRouting) return;
  }
  if (ok) return hooks_.on_request(request_);
  End(client_streams_ ? absl::OkStatus()
                      : absl::InvalidArgumentError("the call has no request"));
}

void Relay::Onward::OnWriteDone(bool ok) {
  absl::MutexLock lock(relay_.mutex_);
  if (ok && relay_.client_streams_ && relay_.stage_ == Stage::kRelaying) {
    relay_.StartRead(&relay_.request_);
  }
}

void Relay::Onward::OnReadDone(bool ok) {
  absl::MutexLock lock(relay_.mutex_);
  if (!ok) return relay_.Close();
  relay_.StartWrite(&relay_.response_);
}

void Relay::OnWriteDone(bool ok) {
  absl::MutexLock lock(mutex_);
  if (ok) return onward_.StartRead(&response_);
  cut_.Update(absl::CancelledError());
  context_.TryCancel();
  Close();
}

void Relay::Close() {
  stage_ = Stage::kClosing;
  onward_.RemoveHold();
}

void Relay::Onward::OnDone(const grpc::Status& status) {
  const std::shared_ptr<Relay> alive = relay_.shared_from_this();
  absl::MutexLock lock(relay_.mutex_);
  relay_.stage_ = Stage::kFinished;
  relay_.Finish(relay_.cut_.ok() ? status : ToGrpc(relay_.cut_));
}

void Relay::OnDone() {
  const std::shared_ptr<Relay> alive = shared_from_this();
  hooks_.on_done();
}

}  // namespace lintel::server
