#include "clients/cpp/large.h"

#include "wire/status_macros.h"

namespace lintel::client {

absl::StatusOr<std::string> TryUpload(Attempts& attempts,
                                      std::string_view content) {
  v1::UploadRequest chunk;
  do {
    chunk.set_data(content.substr(chunk.offset(), kChunkBytes));
    const auto reply = attempts.Try(&Attempts::Stub::Upload, chunk);
    if (absl::IsNotFound(reply.status())) {
      return absl::UnavailableError(reply.status().message());
    }
    if (!reply.ok()) return reply.status();
    chunk.set_upload_id(reply->upload_id());
    chunk.set_offset(reply->size());
  } while (chunk.offset() < content.size());
  return chunk.upload_id();
}

absl::StatusOr<const v1::ApplyRequest*> TryToFit(Attempts& attempts,
                                                 const v1::ApplyRequest& batch,
                                                 v1::ApplyRequest& stand_in) {
  if (batch.ByteSizeLong() <= kChunkBytes) return &batch;
  stand_in = batch;
  v1::ApplyRequest edits;
  edits.mutable_edits()->Swap(stand_in.mutable_edits());
  ASSIGN_OR_RETURN(const std::string id,
                   TryUpload(attempts, edits.SerializeAsString()));
  stand_in.set_upload_id(id);
  return &stand_in;
}

absl::StatusOr<v1::ApplyResponse> Complete(Attempts& attempts,
                                           const v1::ApplyRequest& batch,
                                           v1::ApplyResponse answer) {
  if (answer.inverse_bytes() == 0) return answer;
  v1::ReadInverseRequest request;
  request.set_session_id(attempts.session());
  request.set_client_id(batch.client_id());
  request.set_sequence(batch.sequence());
  std::string whole;
  while (whole.size() < answer.inverse_bytes()) {
    request.set_offset(whole.size());
    const auto piece = attempts.Call(&Attempts::Stub::ReadInverse, request);
    // The server no longer has the inverse, but the batch was still applied.
    if (absl::IsOutOfRange(piece.status()) ||
        absl::IsNotFound(piece.status()) ||
        (piece.ok() && piece->data().empty())) {
      return answer;
    }
    if (!piece.ok()) return piece.status();
    whole += piece->data();
  }
  if (answer.ParseFromString(whole)) return answer;
  return absl::DataLossError("the inverse's pieces do not make a message");
}

}  // namespace lintel::client
