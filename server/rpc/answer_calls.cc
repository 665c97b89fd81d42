#include "server/rpc/answer_calls.h"

#include <deque>

#include "formats/answers/answers.h"
#include "server/feed/fragment.h"
#include "server/limits.h"
#include "server/memory.h"
#include "server/rpc/reply.h"
#include "server/rpc/reply_stream.h"

namespace lintel::server {
namespace {

// The request lives until `done` has ended the call.
template <typename Response, typename Request, typename Done>
void Ask(const Runtime& runtime, const Target& target, const Call& call,
         const Request& request, const Done& done) {
  if (absl::Status status = CheckMemory(runtime.limits); !status.ok()) {
    return done(std::move(status));
  }
  target.session->Post([&runtime, &call, &request, done](SessionState& state) {
    const absl::StatusOr<const LiveScene*> live =
        call.IsCancelled() ? absl::CancelledError() : state.Live();
    if (!live.ok()) return done(live.status());
    runtime.tasks.EnqueueHeavy(
        state.key().tenant,
        [&call, &request, done, model = Model::Capture((*live)->world),
         revision = (*live)->stamp.revision]() mutable {
          if (call.IsCancelled()) return done(absl::CancelledError());
          absl::StatusOr<Response> answer = Answer(std::move(model), request);
          if (answer.ok()) answer->set_revision(revision);
          done(std::move(answer));
        });
  });
}

// Messages that merge into `whole`, whose lists must all be of messages.
template <typename Response>
std::deque<Response> PiecesOf(const Response& whole) {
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
  for (Response& piece : pieces) piece.set_revision(whole.revision());
  return pieces;
}

template <typename Response>
class ListStream final
    : public ReplyStream<grpc::ServerWriteReactor<Response>> {
 public:
  using ReplyStream<grpc::ServerWriteReactor<Response>>::ReplyStream;

  void Send(const absl::StatusOr<Response>& answer) {
    const absl::Status status =
        answer.ok() ? this->bytes_.Resize(answer->ByteSizeLong(), this->caller_)
                    : answer.status();
    if (!status.ok()) return this->Finish(ToGrpc(status));
    pieces_ = PiecesOf(*answer);
    this->StartWrite(&pieces_.front());
  }

  void OnWriteDone(bool ok) override {
    pieces_.pop_front();
    if (ok && !pieces_.empty()) return this->StartWrite(&pieces_.front());
    this->Finish(ok ? grpc::Status::OK : grpc::Status::CANCELLED);
  }

 private:
  std::deque<Response> pieces_;
};

}  // namespace

template <typename Response, typename Request>
grpc::ServerWriteReactor<Response>* StartListAnswer(const Backend& backend,
                                                    Call& call,
                                                    const Request& request) {
  using Refused = RefusedStream<grpc::ServerWriteReactor<Response>>;
  const auto target =
      Admit(backend, call, {v1::RIGHT_VIEW}, request.session_id());
  if (!target.ok()) return new Refused(target.status());
  const auto stream = std::make_shared<ListStream<Response>>(
      backend, call, target->pass.grant.caller);
  const absl::Status added =
      backend.streams.Add(stream, kMaxViewers, target->pass);
  if (!added.ok()) return new Refused(added);
  Ask<Response>(backend.runtime, *target, call, request,
                [stream](const absl::StatusOr<Response>& answer) {
                  stream->Send(answer);
                });
  return stream.get();
}

template <typename Response, typename Request>
Unary* StartAnswer(const Backend& backend, Call& call, const Request& request,
                   Response* response) {
  const Reply reply(&call, response);
  const auto target =
      Admit(backend, call, {v1::RIGHT_VIEW}, request.session_id());
  if (!target.ok()) return reply(target.status());
  Ask<Response>(
      backend.runtime, *target, call, request,
      [reply](absl::StatusOr<Response> answer) { reply(std::move(answer)); });
  return reply.later();
}

template grpc::ServerWriteReactor<v1::ComputeQuantitiesResponse>*
StartListAnswer(const Backend&, Call&, const v1::ComputeQuantitiesRequest&);
template grpc::ServerWriteReactor<v1::FindRoomsResponse>* StartListAnswer(
    const Backend&, Call&, const v1::FindRoomsRequest&);
template grpc::ServerWriteReactor<v1::FindClashesResponse>* StartListAnswer(
    const Backend&, Call&, const v1::FindClashesRequest&);
template Unary* StartAnswer(const Backend&, Call&,
                            const v1::CheckPlacementRequest&,
                            v1::CheckPlacementResponse*);
template Unary* StartAnswer(const Backend&, Call&, const v1::CastRayRequest&,
                            v1::CastRayResponse*);

}  // namespace lintel::server
