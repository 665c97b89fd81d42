#ifndef LINTEL_SERVER_SESSION_UPLOADS_H_
#define LINTEL_SERVER_SESSION_UPLOADS_H_

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "lintel/v1/service.pb.h"
#include "server/limits/ledger.h"
#include "server/store/lease.h"

namespace lintel::server {

// Blobs that arrive in chunks, and wait to be named by a request of the same
// tenant. Thread-safe.
class Uploads {
 public:
  static constexpr absl::Duration kLifetime = absl::Minutes(10);
  // A blob counts as at least this size, which bounds the number of blobs.
  static constexpr size_t kLeastBytes = 1024;

  // Both must outlive this. Only a replica has a lease.
  explicit Uploads(Ledger& ledger, const Lease* lease = nullptr)
      : ledger_(ledger), lease_(lease) {}

  // Returns the replica that holds the blob, as its id tells, or 0 if it names
  // none.
  static ReplicaId HolderOf(std::string_view id);

  // Appends a chunk, or starts a blob if the chunk has no upload_id. A repeated
  // chunk adds nothing. A blob that a chunk takes past a limit is dropped.
  absl::StatusOr<v1::UploadResponse> Append(const std::string& tenant,
                                            const v1::UploadRequest& chunk,
                                            absl::Time now)
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Removes the blob, and returns its content.
  absl::StatusOr<std::string> Take(const std::string& tenant,
                                   std::string_view id)
      ABSL_LOCKS_EXCLUDED(mutex_);

  void DropExpired(absl::Time now) ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  struct Blob {
    Blob(Ledger& ledger, const std::string& tenant);

    Share share;
    std::string data;
    absl::Time expiry;
  };

  std::string NewId() const;
  absl::Status Missing(std::string_view id) const;

  Ledger& ledger_;
  const Lease* const lease_;
  absl::Mutex mutex_;
  // The blobs, by tenant and id.
  std::map<std::pair<std::string, std::string>, Blob> blobs_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_SESSION_UPLOADS_H_
