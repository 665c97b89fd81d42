#ifndef LINTEL_SERVER_WEB_GRPC_BRIDGE_H_
#define LINTEL_SERVER_WEB_GRPC_BRIDGE_H_

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace grpc {
class Server;
}  // namespace grpc

namespace lintel::server {

// Turns gRPC-Web into calls of a gRPC server in this process, whatever their
// service. So they meet the same checks as any other. Thread-safe.
class GrpcBridge {
 public:
  // A part of the response's body.
  struct Frame {
    std::string bytes;
    // True for the final frame, which holds the call's status.
    bool last;
  };

  class Call {
   public:
    virtual ~Call() = default;
    // Gives `take` the next frame, at once or on another thread. `take` must
    // not block. Ask for one frame at a time; flow control holds the server
    // back between.
    virtual void Next(std::function<void(Frame)> take) = 0;
    // Cancels the call, and must be called unless the last frame has come. A
    // waiting Next then gets the last frame.
    virtual void Cancel() = 0;
  };

  // `server` must outlive the bridge.
  static std::unique_ptr<GrpcBridge> To(grpc::Server& server);
  virtual ~GrpcBridge() = default;

  // Starts a call of `method`, such as "/lintel.v1.SceneService/Apply". Fails
  // for a `body` that is not whole frames, and after Close.
  virtual absl::StatusOr<std::shared_ptr<Call>> Start(
      const std::string& method,
      const std::map<std::string, std::string>& metadata,
      std::string_view body) = 0;

  // Cancels every call, and waits until none will give another frame unasked.
  virtual void Close() = 0;
};

// Returns the last frame of a call that ends with `status`.
std::string TrailersOf(const absl::Status& status);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_WEB_GRPC_BRIDGE_H_
