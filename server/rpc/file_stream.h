#ifndef LINTEL_SERVER_RPC_FILE_STREAM_H_
#define LINTEL_SERVER_RPC_FILE_STREAM_H_

#include <string>
#include <string_view>
#include <utility>

#include "formats/files.h"
#include "server/feed/wire.h"
#include "server/rpc/reply_stream.h"

namespace lintel::server {

// A call that ends by sending a file, in chunks with `data`, `last` and
// `warnings`.
template <typename Reactor, typename Chunk>
class FileStream : public ReplyStream<Reactor> {
 public:
  using ReplyStream<Reactor>::ReplyStream;

  void OnWriteDone(bool ok) override {
    if (ok && !chunk_.last()) return SendChunk();
    this->Finish(ok ? grpc::Status::OK : grpc::Status::CANCELLED);
  }

 protected:
  // Sends the file and then finishes the call, or finishes it at once on an
  // error.
  void Send(absl::StatusOr<std::string> file, const Diagnostics& warnings) {
    const absl::Status status =
        file.ok() ? this->bytes_.Resize(file->size(), this->caller_)
                  : file.status();
    if (!status.ok()) return this->Finish(ToGrpc(status));
    AppendWithin(kMaxMessageBytes / 2, warnings, *chunk_.mutable_warnings());
    file_ = *std::move(file);
    SendChunk();
  }

  // The message being sent. Warnings go only in the first chunk, and any other
  // field that a subclass sets goes in every chunk.
  Chunk chunk_;

 private:
  void SendChunk() {
    if (sent_ > 0) chunk_.clear_warnings();
    chunk_.clear_data();
    chunk_.set_data(std::string_view(file_).substr(
        sent_, kMaxMessageBytes - 64 - chunk_.ByteSizeLong()));
    sent_ += chunk_.data().size();
    chunk_.set_last(sent_ == file_.size());
    this->runtime_.metrics.CountSent(Metrics::Stream::kExport,
                                     chunk_.ByteSizeLong());
    this->StartWrite(&chunk_);
  }

  std::string file_;
  size_t sent_ = 0;
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_FILE_STREAM_H_
