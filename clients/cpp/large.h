#ifndef LINTEL_CLIENTS_CPP_LARGE_H_
#define LINTEL_CLIENTS_CPP_LARGE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "clients/cpp/attempts.h"

// Content that does not fit in one message.

namespace lintel::client {

// The most content that is put in one.
inline constexpr size_t kChunkBytes = (1 << 20) - 1024;

// Returns the upload's id. An upload serves one request and does not outlive
// the server, so each attempt needs its own.
absl::StatusOr<std::string> TryUpload(Attempts& attempts,
                                      std::string_view content);

// The batch itself, or a copy in `stand_in` whose edits are an upload.
absl::StatusOr<const v1::ApplyRequest*> TryToFit(Attempts& attempts,
                                                 const v1::ApplyRequest& batch,
                                                 v1::ApplyRequest& stand_in);

// The answer to `batch`, with its inverse if the server held that back.
absl::StatusOr<v1::ApplyResponse> Complete(Attempts& attempts,
                                           const v1::ApplyRequest& batch,
                                           v1::ApplyResponse answer);

}  // namespace lintel::client

#endif  // LINTEL_CLIENTS_CPP_LARGE_H_
