#ifndef LINTEL_SERVER_UPLOADS_H_
#define LINTEL_SERVER_UPLOADS_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/base/thread_annotations.h"
#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "lintel/v1/service.pb.h"

namespace lintel::server {

// Blobs that arrive in chunks, and wait to be named by a request. Thread-safe.
class Uploads {
 public:
  static constexpr absl::Duration kLifetime = absl::Minutes(10);

  // `capacity` bounds the bytes of all blobs together.
  explicit Uploads(size_t capacity = size_t{1} << 30) : capacity_(capacity) {}

  absl::StatusOr<v1::UploadResponse> Append(const v1::UploadRequest& chunk,
                                            absl::Time now)
      ABSL_LOCKS_EXCLUDED(mutex_);

  // Removes the blob, and returns its content.
  absl::StatusOr<std::string> Take(std::string_view id, absl::Time now)
      ABSL_LOCKS_EXCLUDED(mutex_);

 private:
  struct Blob {
    std::string data;
    absl::Time expiry;
  };

  // Returns the bytes that are left.
  size_t DropExpired(absl::Time now) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const size_t capacity_;
  absl::Mutex mutex_;
  absl::flat_hash_map<std::string, Blob> blobs_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace lintel::server

#endif  // LINTEL_SERVER_UPLOADS_H_
