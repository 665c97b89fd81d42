#ifndef LINTEL_SERVER_RPC_FILE_STREAM_H_
#define LINTEL_SERVER_RPC_FILE_STREAM_H_

#include <string>
#include <string_view>
#include <utility>

#include "server/feed/fragmenter.h"
#include "server/limits.h"
#include "server/rpc/calls.h"

namespace lintel::server {

// A call that ends by sending a file, in chunks with `data` and `last`. One
// step follows another, so only End needs the lock.
template <typename Reactor, typename Chunk>
class FileStream : public Reactor, public OpenStreams::Stream {
 public:
  FileStream(const Backend& backend, Call& call, const Caller& caller)
      : runtime_(backend.runtime),
        call_(call),
        caller_(caller),
        streams_(backend.streams),
        bytes_(runtime_.ledger, kMaxExportBytes, caller.tenant) {}

  void OnWriteDone(bool ok) override {
    if (ok && !chunk_.last()) return SendChunk();
    this->Finish(ok ? grpc::Status::OK : grpc::Status::CANCELLED);
  }

  // One that was accepted may finish while the server stops.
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

 protected:
  // Finishes the call, sooner or later.
  void Send(absl::StatusOr<std::string> file) {
    const absl::Status status =
        file.ok() ? bytes_.Resize(file->size(), caller_) : file.status();
    if (!status.ok()) return this->Finish(ToGrpc(status));
    file_ = *std::move(file);
    SendChunk();
  }

  const Runtime& runtime_;
  Call& call_;
  const Caller caller_;
  // Any warnings go in the first chunk alone, and its other fields in each.
  Chunk chunk_;

 private:
  void SendChunk() {
    if constexpr (requires { chunk_.warnings(); }) {
      if (sent_ > 0) chunk_.clear_warnings();
    }
    chunk_.clear_data();
    chunk_.set_data(std::string_view(file_).substr(
        sent_, kMaxMessageBytes - 64 - chunk_.ByteSizeLong()));
    sent_ += chunk_.data().size();
    chunk_.set_last(sent_ == file_.size());
    runtime_.metrics.CountSent(Metrics::Stream::kExport, chunk_.ByteSizeLong());
    this->StartWrite(&chunk_);
  }

  OpenStreams& streams_;
  Share bytes_;
  std::string file_;
  size_t sent_ = 0;
  absl::Mutex mutex_;
  bool done_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_FILE_STREAM_H_
