#ifndef LINTEL_SERVER_RPC_ANSWER_CALLS_H_
#define LINTEL_SERVER_RPC_ANSWER_CALLS_H_

#include <deque>
#include <vector>

#include "analysis/answers.h"
#include "analysis/check/check.h"
#include "analysis/describe.h"
#include "kernel/geometry/work.h"
#include "lintel/v1/answers.pb.h"
#include "server/feed/fragmenter.h"
#include "server/limits/limits.h"
#include "server/rpc/calls.h"
#include "server/rpc/reply.h"
#include "server/rpc/reply_stream.h"
#include "wire/status_macros.h"

namespace lintel::server {

// The calls of answers.proto. They read a snapshot, and take no turn of their
// session.

template <typename Response, typename Request>
absl::StatusOr<Response> AnswerAt(const Revision& revision,
                                  const Request& request) {
  absl::StatusOr<Response> answer =
      Answer(Model::Of(revision.snapshot), request);
  if (answer.ok()) answer->set_revision(revision.number);
  return answer;
}

// The serialised messages of one answer, which all its readers share.
using Pieces = std::shared_ptr<const std::vector<grpc::ByteBuffer>>;

// Splits `whole` into messages within kMaxMessageBytes that merge back into it.
// Its fields must be `revision` and lists of messages.
template <typename Response>
Pieces PiecesOf(const Response& whole) {
  std::deque<Response> pieces(1);
  const auto& values = *Response::GetReflection();
  size_t bytes = 0;
  for (int i = 0; i < Response::descriptor()->field_count(); ++i) {
    const google::protobuf::FieldDescriptor* const field =
        Response::descriptor()->field(i);
    for (int k = 0; field->is_repeated() && k < values.FieldSize(whole, field);
         ++k) {
      const google::protobuf::Message& entry =
          values.GetRepeatedMessage(whole, field, k);
      const size_t size = entry.ByteSizeLong() + 8;
      if (bytes + size > kMaxMessageBytes - 64) {
        pieces.emplace_back();
        bytes = 0;
      }
      bytes += size;
      values.AddMessage(&pieces.back(), field)->CopyFrom(entry);
    }
  }
  auto buffers = std::make_shared<std::vector<grpc::ByteBuffer>>();
  for (Response& piece : pieces) {
    piece.set_revision(whole.revision());
    const grpc::Slice slice(piece.SerializeAsString());
    buffers->emplace_back(&slice, 1);
  }
  return buffers;
}

// The last few answers of one type that were given for a snapshot. Viewers of
// one session tend to ask the same questions after each edit. Thread-safe.
template <typename Response>
class RecentAnswers {
 public:
  explicit RecentAnswers(const Snapshot&) {}

  template <typename Request>
  absl::StatusOr<Pieces> Get(const Revision& revision,
                             const Request& request) const {
    const std::string key = request.SerializeAsString();
    if (const absl::MutexLock lock(mutex_); answers_.contains(key)) {
      return answers_[key];
    }
    ASSIGN_OR_RETURN(const Response answer,
                     AnswerAt<Response>(revision, request));
    if (Work::Halted()) return absl::CancelledError();
    Pieces pieces = PiecesOf(answer);
    const absl::MutexLock lock(mutex_);
    if (answers_.size() == kMostKept) answers_.clear();
    return answers_[key] = std::move(pieces);
  }

 private:
  static constexpr size_t kMostKept = 4;

  mutable absl::Mutex mutex_;
  mutable absl::flat_hash_map<std::string, Pieces> answers_
      ABSL_GUARDED_BY(mutex_);
};

class ListStream final : public ReplyStream<RawReactor> {
 public:
  using ReplyStream::ReplyStream;

  void Send(const absl::StatusOr<Pieces>& pieces) {
    // Every piece but the last is nearly full.
    const absl::Status status =
        pieces.ok() ? bytes_.Resize(((*pieces)->size() - 1) * kMaxMessageBytes +
                                    (*pieces)->back().Length())
                    : pieces.status();
    if (!status.ok()) return Finish(ToGrpc(status));
    pieces_ = *pieces;
    StartWrite(&pieces_->front());
  }

  void OnWriteDone(bool ok) override {
    ++written_;
    if (ok && written_ < pieces_->size()) {
      return StartWrite(&(*pieces_)[written_]);
    }
    Finish(ok ? grpc::Status::OK : grpc::Status::CANCELLED);
  }

 private:
  Pieces pieces_;
  size_t written_ = 0;
};

// Starts a call that streams its answer: quantities, rooms, clashes or
// findings.
template <typename Request, typename Response>
absl::StatusOr<RawReactor*> StartListAnswer(
    const Backend& backend, Call& call, const grpc::ByteBuffer& serialised) {
  ASSIGN_OR_RETURN(const Request request, ParseRequest<Request>(serialised));
  ASSIGN_OR_RETURN(const Target target, Admit(backend, call, {v1::RIGHT_VIEW},
                                              request.session_id()));
  const auto stream =
      std::make_shared<ListStream>(backend, call, target.pass.grant.tenant);
  RETURN_IF_ERROR(backend.streams.Add(stream, kMaxViewers, target.pass));
  target.session->Ask(
      Lane::kQuestion, AbandonmentOf(call),
      [request](const Revision& revision) {
        return revision.snapshot->Get<RecentAnswers<Response>>().Get(revision,
                                                                     request);
      },
      [stream](const absl::StatusOr<Pieces>& pieces) { stream->Send(pieces); });
  return stream.get();
}

// Starts a call whose answer is one message, which `answer` gives for a
// Revision and the request.
template <typename Response, typename Request, typename Answer>
Unary* StartAnswer(const Backend& backend, Call& call, Lane lane,
                   const Request& request, Response* response, Answer answer) {
  const Reply reply(&call, response);
  const auto target =
      Admit(backend, call, {v1::RIGHT_VIEW}, request.session_id());
  if (!target.ok()) return reply(target.status());
  target->session->Ask(
      lane, reply.abandoned(),
      [&request, answer](const Revision& revision) {
        return answer(revision, request);
      },
      reply);
  return reply.later();
}

}  // namespace lintel::server

#endif  // LINTEL_SERVER_RPC_ANSWER_CALLS_H_
