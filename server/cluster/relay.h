#ifndef LINTEL_SERVER_CLUSTER_RELAY_H_
#define LINTEL_SERVER_CLUSTER_RELAY_H_

#include <grpcpp/generic/callback_generic_service.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/support/client_callback.h>

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"

namespace lintel::server {

// Passes a call on to another server, whatever its messages. It holds one
// message each way, so each end's flow control reaches the other. Thread-safe.
class Relay final : public grpc::ServerGenericBidiReactor,
                    public std::enable_shared_from_this<Relay> {
 public:
  struct Hooks {
    // Called with the first request. It must lead to Connect or End.
    std::function<void(const grpc::ByteBuffer& first_request)> on_request;
    // Called when the call is done. It may destroy the relay.
    std::function<void()> on_done;
  };

  Relay(const grpc::GenericCallbackServerContext& call, bool client_streams)
      : method_(call.method()), client_streams_(client_streams) {
    context_.set_deadline(call.deadline());
  }

  void Start(Hooks hooks);
  // Connect forwards the call over `channel`, and End ends it with `why`. Both
  // do nothing once the call has ended.
  void Connect(const std::shared_ptr<grpc::Channel>& channel,
               const std::map<std::string, std::string>& metadata)
      ABSL_LOCKS_EXCLUDED(mutex_);
  void End(const absl::Status& why) ABSL_LOCKS_EXCLUDED(mutex_);

  void OnReadDone(bool ok) override;
  void OnWriteDone(bool ok) override;
  void OnCancel() override { End(absl::CancelledError()); }
  void OnDone() override;

 private:
  // The call to the other server.
  class Onward final
      : public grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
   public:
    explicit Onward(Relay& relay) : relay_(relay) {}

    void OnReadDone(bool ok) override;
    void OnWriteDone(bool ok) override;
    void OnDone(const grpc::Status& status) override;

   private:
    Relay& relay_;
  };

  // In kRelaying, the onward call is held open and may be used. In kClosing,
  // only its status is still to come.
  enum class Stage { kRouting, kRelaying, kClosing, kFinished };

  void Close() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const std::string method_;
  const bool client_streams_;
  Hooks hooks_;
  grpc::ClientContext context_;
  Onward onward_{*this};
  grpc::ByteBuffer request_;
  grpc::ByteBuffer response_;
  absl::Mutex mutex_;
  Stage stage_ ABSL_GUARDED_BY(mutex_) = Stage::kRouting;
  // Why the relay cut the call short, if it did.
  absl::Status cut_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_CLUSTER_RELAY_H_
