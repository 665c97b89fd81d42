#include "server/store/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "absl/strings/str_cat.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

namespace fs = std::filesystem;

absl::Status Failure(std::string_view action, const fs::path& path) {
  return absl::ErrnoToStatus(
      errno, absl::StrCat("cannot ", action, " ", path.string()));
}

absl::Status Sync(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return Failure("open", path);
  absl::Status status =
      fsync(descriptor) == 0 ? absl::OkStatus() : Failure("sync", path);
  close(descriptor);
  return status;
}

// Each new folder is synced into its parent. `folder` must be absolute.
absl::Status MakeFolders(const fs::path& folder) {
  fs::path made;
  for (const fs::path& name : folder) {
    made /= name;
    if (access(made.c_str(), F_OK) == 0) continue;
    if (mkdir(made.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
      return Failure("make", made);
    }
    RETURN_IF_ERROR(Sync(made.parent_path()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<FolderLock> FolderLock::Take(const fs::path& folder) {
  RETURN_IF_ERROR(MakeFolders(fs::absolute(folder)));
  FolderLock lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (lock.descriptor_ < 0) return Failure("open", folder);
  if (flock(lock.descriptor_, LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) return Failure("lock", folder);
  return absl::FailedPreconditionError(
      absl::StrCat("another server is using ", folder.string(),
                   "; give this one its own with --data"));
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::Status RenameDurably(const fs::path& from, const fs::path& to) {
  RETURN_IF_ERROR(Sync(from));
  if (rename(from.c_str(), to.c_str()) != 0) return Failure("write", to);
  return Sync(fs::absolute(to).parent_path());
}

}  // namespace lintel::server
