#ifndef LINTEL_SERVER_STORE_DATA_FOLDER_H_
#define LINTEL_SERVER_STORE_DATA_FOLDER_H_

#include <filesystem>
#include <utility>

#include "absl/status/statusor.h"

namespace lintel::server {

// Keeps every other process out of a data folder, until the lock is destroyed
// or this process ends.
class FolderLock {
 public:
  // Locks the folder, or fails if it is locked already. A missing folder is
  // made, with access for its owner alone.
  static absl::StatusOr<FolderLock> Take(const std::filesystem::path& folder);

  FolderLock(FolderLock&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FolderLock& operator=(FolderLock&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FolderLock();

 private:
  explicit FolderLock(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

// Renames a file and syncs it. After a power cut, `to` is either the whole new
// file or what it was before.
absl::Status RenameDurably(const std::filesystem::path& from,
                           const std::filesystem::path& to);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_DATA_FOLDER_H_
