#ifndef LINTEL_SERVER_ASSETS_FOLDER_H_
#define LINTEL_SERVER_ASSETS_FOLDER_H_

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace lintel::assets {

// The files within one folder, by the references that scenes have to them.
// Nothing outside it is ever read. Errors' messages are phrases. Thread-safe.
class Folder {
 public:
  static constexpr size_t kMostBytes = 64 << 20;

  static absl::StatusOr<Folder> Open(const std::string& path);

  // The path within the folder, free of links, of the file that a reference
  // names. One that begins with a slash is from the folder too, and so is the
  // path of a URL.
  absl::StatusOr<std::string> Resolve(std::string_view uri) const;
  // Of a path that Resolve gave.
  absl::StatusOr<std::string> Read(const std::string& path) const;

 private:
  explicit Folder(std::filesystem::path root) : root_(std::move(root)) {}

  std::filesystem::path root_;
};

// A reference that resolves to `path`.
std::string UriOf(std::string_view path);

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_FOLDER_H_
