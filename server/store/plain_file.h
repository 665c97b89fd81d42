#ifndef LINTEL_SERVER_STORE_PLAIN_FILE_H_
#define LINTEL_SERVER_STORE_PLAIN_FILE_H_

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace lintel::server {

// A file that is open for writing, with errors as Store gives them.
// Thread-safe.
//
// Closing any descriptor of a file drops all the process's POSIX locks on it.
// So a PlainFile of an SQLite database must outlive the connections to it.
class PlainFile {
 public:
  // Opens the file, and makes it if need be.
  static absl::StatusOr<PlainFile> Open(const std::filesystem::path& path);

  PlainFile(PlainFile&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)) {}
  ~PlainFile();

  absl::StatusOr<uint64_t> Size() const;
  // Adds zeros, which take up room on the disk, until the file has at least
  // `size` bytes. If that fails, the file keeps the size that it had.
  absl::Status Extend(uint64_t size) const;
  // Takes room on the disk for the first `size` bytes, without changing the
  // file's size. It does nothing on a file system that cannot do so.
  absl::Status SetAside(uint64_t size) const;
  absl::Status Truncate(uint64_t size) const;
  absl::Status Write(uint64_t offset, std::string_view bytes) const;
  absl::Status Sync() const;

 private:
  explicit PlainFile(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

// Returns the error of a change that was refused for want of room.
absl::Status DiskFull();

}  // namespace lintel::server

#endif  // LINTEL_SERVER_STORE_PLAIN_FILE_H_
