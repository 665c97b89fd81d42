#include "server/store/plain_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

absl::Status StatusOfErrno(int error) {
  if (error == 0) return absl::OkStatus();
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) return DiskFull();
  return absl::UnavailableError(absl::StrCat(
      "the store is failing (", std::generic_category().message(error), ")"));
}

// Returns the status of a system call that gives -1 and sets errno on failure.
absl::Status StatusOfCall(int64_t result) {
  return StatusOfErrno(result < 0 ? errno : 0);
}

}  // namespace

absl::Status DiskFull() {
  return absl::ResourceExhaustedError(
      "the server's disk is full, so nothing was changed");
}

absl::StatusOr<PlainFile> PlainFile::Open(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
  RETURN_IF_ERROR(StatusOfCall(descriptor));
  return PlainFile(descriptor);
}

PlainFile::~PlainFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::StatusOr<uint64_t> PlainFile::Size() const {
  struct stat facts = {};
  RETURN_IF_ERROR(StatusOfCall(fstat(descriptor_, &facts)));
  return facts.st_size;
}

absl::Status PlainFile::Extend(uint64_t size) const {
  ASSIGN_OR_RETURN(const uint64_t before, Size());
  if (size <= before) return absl::OkStatus();
  const int error = posix_fallocate(descriptor_, before, size - before);
  if (error != 0) Truncate(before).IgnoreError();
  return StatusOfErrno(error);
}

absl::Status PlainFile::SetAside(uint64_t size) const {
  const int result = fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, 0, size);
  return StatusOfErrno(result == 0 || errno == EOPNOTSUPP ? 0 : errno);
}

absl::Status PlainFile::Truncate(uint64_t size) const {
  return StatusOfCall(ftruncate(descriptor_, size));
}

absl::Status PlainFile::Write(uint64_t offset, std::string_view bytes) const {
  const ssize_t count = pwrite(descriptor_, bytes.data(), bytes.size(), offset);
  RETURN_IF_ERROR(StatusOfCall(count));
  return count == std::ssize(bytes) ? absl::OkStatus() : DiskFull();
}

absl::Status PlainFile::Sync() const {
  return StatusOfCall(fdatasync(descriptor_));
}

}  // namespace lintel::server
