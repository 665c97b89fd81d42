#ifndef LINTEL_SERVER_STORE_DATA_FOLDER_H_
#define LINTEL_SERVER_STORE_DATA_FOLDER_H_

#include <filesystem>
#include <utility>

#include "absl/status/statusor.h"

namespace lintel::server {

// Keeps every other process out of a data folder, until it is destroyed or this
// one ends.
class FolderLock {
 public:
  // Makes the folder if need be, for its owner alone.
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

// After a power cut, `to` is whole or as it was.
absl::Status RenameDurably(const std::filesystem::path& from,
                           const std::filesystem::path& to);

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_DATA_FOLDER_H_
