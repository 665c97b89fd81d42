#include "clients/cpp/connection.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <utility>

#include "wire/random_id.h"

namespace lintel::client {
namespace {

std::shared_ptr<grpc::Channel> Dial(const std::string& server,
                                    const ClientOptions& options) {
  grpc::ChannelArguments arguments;
  // A proxy named in the environment cannot reach this machine's loopback.
  if (server.starts_with("127.") || server.starts_with("localhost:") ||
      server.starts_with("[::1]")) {
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  }
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 15'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 15'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  return grpc::CreateCustomChannel(
      server,
      options.tls ? grpc::SslCredentials({options.tls->roots, options.tls->key,
                                          options.tls->certificate})
                  : grpc::InsecureChannelCredentials(),
      arguments);
}

}  // namespace

Identity::Identity() : id_(RandomId() + RandomId()) {}

void Identity::Stamp(v1::ApplyRequest& batch) {
  if (!batch.client_id().empty()) return;
  batch.set_client_id(id_);
  batch.set_sequence(++sequence_);
}

Connection::Connection(std::string_view server, ClientOptions options)
    : server_(server),
      options_(std::move(options)),
      channel_(Dial(server_, options_)),
      stub_(v1::SceneService::NewStub(channel_)) {}

bool Connection::Reached() {
  if (channel_->GetState(/*try_to_connect=*/false) == GRPC_CHANNEL_READY) {
    MarkReached();
  }
  return reached_;
}

Identity Connection::Borrow() {
  absl::MutexLock lock(mutex_);
  if (spare_.empty()) return {};
  Identity identity = std::move(spare_.back());
  spare_.pop_back();
  return identity;
}

void Connection::Return(Identity identity) {
  absl::MutexLock lock(mutex_);
  spare_.push_back(std::move(identity));
}

}  // namespace lintel::client
