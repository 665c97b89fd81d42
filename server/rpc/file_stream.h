#ifndef LINTEL_SERVER_RPC_FILE_STREAM_H_
#define LINTEL_SERVER_RPC_FILE_STREAM_H_

#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/cord.h"
#include "formats/files.h"
#include "kernel/geometry/work.h"
#include "server/feed/wire.h"
#include "server/rpc/reply_stream.h"

namespace lintel::server {

// Holds a file that is to be sent, and counts it against a share of
// kMaxExportBytes as it grows. Once it does not fit, the thread's Work is
// halted and the rest is dropped.
class LimitedFile final : public Sink {
 public:
  explicit LimitedFile(Share& bytes) : bytes_(bytes) {}

  void Expect(size_t bytes) override { Reserve(content.size() + bytes); }
  void Append(std::string_view bytes) override {
    constexpr size_t kMostUncounted = 256 << 10;
    const size_t size = content.size() + bytes.size();
    if (size > bytes_.amount() + kMostUncounted) Reserve(size);
    if (status_.ok()) content.Append(bytes);
  }

  // Returns an error if the whole file does not fit.
  absl::Status Finish() {
    Reserve(content.size());
    return status_;
  }

  absl::Cord content;

 private:
  void Reserve(size_t size) {
    if (status_.ok()) status_ = bytes_.Resize(size);
    if (!status_.ok()) Work::RunOutOfRoom();
  }

  Share& bytes_;
  absl::Status status_;
};

// A call that ends by sending a file, in chunks with `data`, `last` and
// `warnings`.
template <typename Reactor, typename Chunk>
class FileStream : public ReplyStream<Reactor> {
 public:
  using ReplyStream<Reactor>::ReplyStream;

  void OnWriteDone(bool ok) override {
    chunk_.clear_warnings();
    if (ok && !chunk_.last()) return SendChunk();
    this->Finish(ok ? grpc::Status::OK : grpc::Status::CANCELLED);
  }

 protected:
  // Appends the model to the file. Returns the number of bytes that it took.
  absl::StatusOr<size_t> Write(const Model& model, v1::Format format,
                               const v1::ExportOptions& options) {
    const size_t before = file_.content.size();
    absl::Status status = WriteModel(model, format, options, warnings_, file_);
    if (absl::Status room = file_.Finish(); !room.ok()) return room;
    if (!status.ok()) return status;
    return file_.content.size() - before;
  }

  // Sends the file and then finishes the call, or finishes it at once if
  // `written` is an error.
  void Send(const absl::Status& written) {
    if (!written.ok()) return this->Finish(ToGrpc(written));
    AppendWithin(kMaxMessageBytes / 2, warnings_, *chunk_.mutable_warnings());
    SendChunk();
  }

  // The warnings to send with the file.
  Diagnostics warnings_;
  // The message being sent. Warnings go only in the first chunk, and any other
  // field that a subclass sets goes in every chunk.
  Chunk chunk_;

 private:
  void SendChunk() {
    absl::Cord& rest = file_.content;
    chunk_.clear_data();
    chunk_.set_data(std::string(
        rest.Subcord(0, kMaxMessageBytes - 64 - chunk_.ByteSizeLong())));
    rest.RemovePrefix(chunk_.data().size());
    chunk_.set_last(rest.empty());
    this->runtime_.metrics.CountSent(Metrics::Stream::kExport,
                                     chunk_.ByteSizeLong());
    this->StartWrite(&chunk_);
  }

  LimitedFile file_{this->bytes_};
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_FILE_STREAM_H_
