#include "server/session/uploads.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "proto/random_id.h"
#include "server/limits.h"

namespace lintel::server {
namespace {

constexpr char kNoSuchUpload[] =
    "there is no such upload: it has been used, has expired, or was lost in a "
    "restart";

}  // namespace

Uploads::Blob::Blob(Ledger& ledger, const std::string& tenant)
    : share(ledger, kMaxUploadBytes, tenant) {}

absl::StatusOr<v1::UploadResponse> Uploads::Append(
    const Caller& caller, const v1::UploadRequest& chunk, absl::Time now) {
  const bool is_new = chunk.upload_id().empty();
  const std::pair key(caller.tenant, is_new ? RandomId() : chunk.upload_id());
  absl::MutexLock lock(mutex_);
  const auto entry = is_new
                         ? blobs_.try_emplace(key, ledger_, caller.tenant).first
                         : blobs_.find(key);
  if (entry == blobs_.end()) return absl::NotFoundError(kNoSuchUpload);
  Blob& blob = entry->second;
  const std::string_view data = blob.data;
  if (chunk.offset() == data.size()) {
    const size_t size =
        std::max(data.size() + chunk.data().size(), kLeastBytes);
    if (absl::Status status = blob.share.Resize(size, caller); !status.ok()) {
      blobs_.erase(entry);
      return status;
    }
    blob.data += chunk.data();
  } else if (chunk.offset() > data.size() ||
             !data.substr(chunk.offset()).starts_with(chunk.data())) {
    return absl::FailedPreconditionError(absl::StrCat(
        "offset must be ", data.size(), ", the upload's size so far"));
  }
  blob.expiry = now + kLifetime;
  v1::UploadResponse response;
  response.set_upload_id(key.second);
  response.set_size(blob.data.size());
  return response;
}

absl::StatusOr<std::string> Uploads::Take(const Caller& caller,
                                          std::string_view id) {
  absl::MutexLock lock(mutex_);
  auto entry = blobs_.extract({caller.tenant, std::string(id)});
  if (entry.empty()) return absl::NotFoundError(kNoSuchUpload);
  return std::move(entry.mapped().data);
}

void Uploads::DropExpired(absl::Time now) {
  absl::MutexLock lock(mutex_);
  std::erase_if(blobs_,
                [&](const auto& entry) { return entry.second.expiry <= now; });
}

}  // namespace lintel::server
