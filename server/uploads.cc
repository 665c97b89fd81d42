#include "server/uploads.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/random_id.h"

namespace lintel::server {
namespace {

absl::Status Missing() {
  return absl::NotFoundError("upload_id names no upload; it may have expired");
}

}  // namespace

absl::StatusOr<v1::UploadResponse> Uploads::Append(
    const v1::UploadRequest& chunk, absl::Time now) {
  absl::MutexLock lock(mutex_);
  const size_t held = DropExpired(now);
  const bool is_new = chunk.upload_id().empty();
  const std::string id = is_new ? RandomId() : chunk.upload_id();
  const auto known = blobs_.find(id);
  if (!is_new && known == blobs_.end()) return Missing();
  const std::string_view data =
      is_new ? std::string_view() : known->second.data;

  const bool is_repeat = chunk.offset() <= data.size() &&
                         data.substr(chunk.offset()).starts_with(chunk.data());
  if (!is_repeat && chunk.offset() != data.size()) {
    return absl::FailedPreconditionError(absl::StrCat(
        "offset must be ", data.size(), ", the upload's size so far"));
  }
  if (!is_repeat && held + chunk.data().size() > capacity_) {
    return absl::ResourceExhaustedError(
        absl::StrCat("uploads may hold ", capacity_, " bytes in all"));
  }
  Blob& blob = blobs_[id];
  if (!is_repeat) blob.data += chunk.data();
  blob.expiry = now + kLifetime;
  v1::UploadResponse response;
  response.set_upload_id(id);
  response.set_size(blob.data.size());
  return response;
}

absl::StatusOr<std::string> Uploads::Take(std::string_view id, absl::Time now) {
  absl::MutexLock lock(mutex_);
  DropExpired(now);
  auto entry = blobs_.extract(id);
  if (entry.empty()) return Missing();
  return std::move(entry.mapped().data);
}

size_t Uploads::DropExpired(absl::Time now) {
  absl::erase_if(blobs_,
                 [&](const auto& entry) { return entry.second.expiry <= now; });
  size_t held = 0;
  for (const auto& [id, blob] : blobs_) held += blob.data.size();
  return held;
}

}  // namespace lintel::server
