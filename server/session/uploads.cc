#include "server/session/uploads.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "server/limits/limits.h"
#include "wire/random_id.h"

namespace lintel::server {

ReplicaId Uploads::HolderOf(std::string_view id) {
  const size_t dash = id.find('-');
  ReplicaId holder = 0;
  return dash != std::string_view::npos &&
                 absl::SimpleAtoi(id.substr(0, dash), &holder)
             ? holder
             : 0;
}

std::string Uploads::NewId() const {
  return lease_ == nullptr ? RandomId()
                           : absl::StrCat(lease_->self(), "-", RandomId());
}

absl::Status Uploads::Missing(std::string_view id) const {
  if (lease_ != nullptr && HolderOf(id) != 0 &&
      HolderOf(id) != lease_->self()) {
    return absl::UnavailableError(
        "the upload went to another replica: send it again, with the header "
        "x-lintel-session");
  }
  return absl::NotFoundError(
      "there is no such upload: it has been used, has expired, or was lost in "
      "a restart");
}

Uploads::Blob::Blob(Ledger& ledger, const std::string& tenant)
    : share(ledger, kMaxUploadBytes, tenant) {}

absl::StatusOr<v1::UploadResponse> Uploads::Append(
    const std::string& tenant, const v1::UploadRequest& chunk, absl::Time now) {
  const bool is_new = chunk.upload_id().empty();
  const std::pair key(tenant, is_new ? NewId() : chunk.upload_id());
  absl::MutexLock lock(mutex_);
  const auto entry = is_new ? blobs_.try_emplace(key, ledger_, tenant).first
                            : blobs_.find(key);
  if (entry == blobs_.end()) return Missing(key.second);
  Blob& blob = entry->second;
  const std::string_view data = blob.data;
  if (chunk.offset() == data.size()) {
    const size_t size =
        std::max(data.size() + chunk.data().size(), kLeastBytes);
    if (absl::Status status = blob.share.Resize(size); !status.ok()) {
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

absl::StatusOr<std::string> Uploads::Take(const std::string& tenant,
                                          std::string_view id) {
  absl::MutexLock lock(mutex_);
  auto entry = blobs_.extract({tenant, std::string(id)});
  if (entry.empty()) return Missing(id);
  return std::move(entry.mapped().data);
}

void Uploads::DropExpired(absl::Time now) {
  absl::MutexLock lock(mutex_);
  std::erase_if(blobs_,
                [&](const auto& entry) { return entry.second.expiry <= now; });
}

}  // namespace lintel::server
