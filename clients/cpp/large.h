#ifndef LINTEL_CLIENTS_CPP_LARGE_H_
#define LINTEL_CLIENTS_CPP_LARGE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "clients/cpp/attempts.h"

// Sends and fetches content that is too large for one gRPC message.

namespace lintel::client {

// A function named Try... makes one attempt, and its caller must retry it.

// The most bytes of content that are put in one message.
inline constexpr size_t kChunkBytes = (1 << 20) - 1024;

// Uploads `content` in chunks, and returns the upload's id. An upload serves
// one request and is lost if the server restarts, so each retry needs a new
// one.
absl::StatusOr<std::string> TryUpload(Attempts& attempts,
                                      std::string_view content);

// Returns `batch` if it fits in one message. Otherwise uploads its edits, fills
// `stand_in` with a request that names the upload, and returns that.
absl::StatusOr<const v1::ApplyRequest*> TryToFit(Attempts& attempts,
                                                 const v1::ApplyRequest& batch,
                                                 v1::ApplyRequest& stand_in);

// Returns `answer`, the reply to `batch`, with its inverse (the edits that undo
// the batch) fetched if that was too large to come with it. If the server has
// discarded the inverse, `answer` is returned unchanged.
absl::StatusOr<v1::ApplyResponse> Complete(Attempts& attempts,
                                           const v1::ApplyRequest& batch,
                                           v1::ApplyResponse answer);

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_LARGE_H_
