#include "server/web/grpc_bridge.h"

#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/grammar/lut_chars.hpp>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

// A frame's prefix is a byte of flags and a big-endian length.
constexpr size_t kPrefixBytes = 5;
constexpr char kMessageFlags = 0;
constexpr char kTrailerFlags = '\x80';

std::string PrefixOf(char flags, size_t length) {
  return {flags, static_cast<char>(length >> 24),
          static_cast<char>(length >> 16), static_cast<char>(length >> 8),
          static_cast<char>(length)};
}

absl::StatusOr<std::deque<grpc::ByteBuffer>> MessagesIn(std::string_view body) {
  // An empty message takes five bytes here, and far more to hold.
  constexpr size_t kMostMessages = 1024;
  std::deque<grpc::ByteBuffer> messages;
  while (!body.empty()) {
    size_t length = 0;
    for (const char byte : body.substr(1, 4)) {
      length = length << 8 | static_cast<uint8_t>(byte);
    }
    if (body[0] != kMessageFlags || body.size() < kPrefixBytes + length ||
        messages.size() == kMostMessages) {
      return absl::InvalidArgumentError(
          absl::StrCat("the body must be up to ", kMostMessages,
                       " whole, uncompressed gRPC-Web messages"));
    }
    const grpc::Slice slice(body.data() + kPrefixBytes, length);
    messages.emplace_back(&slice, 1);
    body.remove_prefix(kPrefixBytes + length);
  }
  return messages;
}

// Parses a grpc-timeout, such as "1500m". Returns nullopt if it is malformed,
// and the call then has no deadline.
std::optional<absl::Duration> TimeoutOf(std::string_view text) {
  const std::map<char, absl::Duration> units = {
      {'H', absl::Hours(1)},        {'M', absl::Minutes(1)},
      {'S', absl::Seconds(1)},      {'m', absl::Milliseconds(1)},
      {'u', absl::Microseconds(1)}, {'n', absl::Nanoseconds(1)}};
  uint32_t count = 0;
  if (text.empty() || !units.contains(text.back()) ||
      !absl::SimpleAtoi(text.substr(0, text.size() - 1), &count)) {
    return std::nullopt;
  }
  return std::min(units.at(text.back()) * count, absl::Hours(24 * 365));
}

class Relay final
    : public GrpcBridge::Call,
      public grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  using Frame = GrpcBridge::Frame;

  // `on_done` may destroy this.
  Relay(std::deque<grpc::ByteBuffer> requests,
        std::function<void(Relay*)> on_done)
      : requests_(std::move(requests)), on_done_(std::move(on_done)) {}

  void Start(grpc::GenericStub& stub, const std::string& method,
             const std::map<std::string, std::string>& metadata) {
    for (const auto& [key, value] : metadata) {
      if (key != "grpc-timeout") {
        context_.AddMetadata(key, value);
      } else if (const std::optional<absl::Duration> timeout =
                     TimeoutOf(value)) {
        context_.set_deadline(absl::ToChronoTime(absl::Now() + *timeout));
      }
    }
    stub.PrepareBidiStreamingCall(&context_, method, {}, this);
    // Reads start from outside the reactions.
    AddHold();
    // The in-process transport drops a unary reply that no read is waiting for.
    StartRead(&response_);
    Write();
    StartCall();
  }

  void Next(std::function<void(Frame)> take) override {
    absl::MutexLock lock(mutex_);
    const bool reading = std::exchange(first_read_, false);
    if (early_) return take({*std::exchange(early_, std::nullopt), false});
    if (trailers_) return take({*trailers_, true});
    take_ = std::move(take);
    if (holding_ && !reading) StartRead(&response_);
  }

  void Cancel() override {
    context_.TryCancel();
    Release();
  }

  void OnWriteDone(bool ok) override {
    requests_.pop_front();
    if (ok && !requests_.empty()) Write();
  }

  void OnReadDone(bool ok) override {
    std::vector<grpc::Slice> slices;
    read_all_ = !ok;
    if (!ok || !response_.Dump(&slices).ok()) return Release();
    std::string bytes = PrefixOf(kMessageFlags, response_.Length());
    for (const grpc::Slice& slice : slices) {
      bytes.append(reinterpret_cast<const char*>(slice.begin()), slice.size());
    }
    response_.Clear();
    absl::MutexLock lock(mutex_);
    if (take_) return std::exchange(take_, nullptr)({std::move(bytes), false});
    early_ = std::move(bytes);
  }

  void OnDone(const grpc::Status& status) override {
    {
      absl::MutexLock lock(mutex_);
      // A cancelled call may have ended well, but its messages are not passed
      // on.
      trailers_ = TrailersOf(
          status.ok() && !read_all_
              ? absl::CancelledError()
              : absl::Status(static_cast<absl::StatusCode>(status.error_code()),
                             status.error_message()));
      if (take_) std::exchange(take_, nullptr)({*trailers_, true});
    }
    std::exchange(on_done_, nullptr)(this);
  }

 private:
  void Write() {
    if (requests_.empty()) return StartWritesDone();
    if (requests_.size() == 1) return StartWriteLast(&requests_.front(), {});
    StartWrite(&requests_.front());
  }

  void Release() {
    if (absl::MutexLock lock(mutex_); !std::exchange(holding_, false)) return;
    RemoveHold();
  }

  grpc::ClientContext context_;
  std::deque<grpc::ByteBuffer> requests_;
  grpc::ByteBuffer response_;
  bool read_all_ = false;
  std::function<void(Relay*)> on_done_;
  absl::Mutex mutex_;
  bool holding_ ABSL_GUARDED_BY(mutex_) = true;
  std::function<void(Frame)> take_ ABSL_GUARDED_BY(mutex_);
  // The first read starts unasked, so its message may have to wait.
  bool first_read_ ABSL_GUARDED_BY(mutex_) = true;
  std::optional<std::string> early_ ABSL_GUARDED_BY(mutex_);
  std::optional<std::string> trailers_ ABSL_GUARDED_BY(mutex_);
};

class InProcessBridge final : public GrpcBridge {
 public:
  explicit InProcessBridge(grpc::Server& server)
      : stub_(server.InProcessChannel({})) {}
  ~InProcessBridge() override { Close(); }

  absl::StatusOr<std::shared_ptr<Call>> Start(
      const std::string& method,
      const std::map<std::string, std::string>& metadata,
      std::string_view body) override {
    ASSIGN_OR_RETURN(auto requests, MessagesIn(body));
    for (const auto& [key, value] : metadata) {
      if (std::ranges::all_of(value, absl::ascii_isprint)) continue;
      return absl::InvalidArgumentError(
          absl::StrCat("the header ", key, " must be ASCII"));
    }
    auto relay =
        std::make_shared<Relay>(std::move(requests), [this](Relay* done) {
          absl::MutexLock lock(mutex_);
          relays_.erase(done);
        });
    absl::MutexLock lock(mutex_);
    if (closed_) {
      return absl::UnavailableError("the server is stopping: reconnect");
    }
    relays_[relay.get()] = relay;
    relay->Start(stub_, method, metadata);
    return relay;
  }

  void Close() override {
    absl::MutexLock lock(mutex_);
    closed_ = true;
    const auto open = relays_;
    mutex_.unlock();
    for (const auto& [key, relay] : open) relay->Cancel();
    mutex_.lock();
    mutex_.Await(
        absl::Condition(+[](Relays* left) { return left->empty(); }, &relays_));
  }

 private:
  using Relays = std::map<Relay*, std::shared_ptr<Relay>>;

  grpc::GenericStub stub_;
  absl::Mutex mutex_;
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
  Relays relays_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

std::unique_ptr<GrpcBridge> GrpcBridge::To(grpc::Server& server) {
  return std::make_unique<InProcessBridge>(server);
}

std::string TrailersOf(const absl::Status& status) {
  constexpr boost::urls::grammar::lut_chars kPlain = [](char c) {
    return c >= ' ' && c <= '~' && c != '%';
  };
  const std::string text =
      absl::StrCat("grpc-status: ", status.raw_code(), "\r\ngrpc-message: ",
                   boost::urls::encode(status.message(), kPlain), "\r\n");
  return PrefixOf(kTrailerFlags, text.size()) + text;
}

}  // namespace lintel::server
