#ifndef LINTEL_SERVER_ASSETS_FOLDER_H_
#define LINTEL_SERVER_ASSETS_FOLDER_H_

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace lintel::assets {

// Reads the files of one folder by the URIs that scenes give for them. Nothing
// outside the folder is ever read. The errors of Resolve and Read are phrases,
// such as "it cannot be read". Thread-safe.
class Folder {
 public:
  static constexpr size_t kMostBytes = 64 << 20;

  static absl::StatusOr<Folder> Open(const std::string& path);

  // Returns the path within the folder, with symbolic links resolved, of the
  // file that `uri` names. "a.glb", "/a.glb" and "https://host/a.glb" all name
  // the folder's a.glb. For "t.ktx2", a t.png, t.jpg or t.webp beside it is
  // preferred. If there is no x/y/a.glb, "https://host/x/y/a.glb" names
  // items/y/a.glb.
  absl::StatusOr<std::string> Resolve(std::string_view uri) const;
  // Resolves an image. The Pascal Editor names a finish
  // "x/x_basecolor_512.ktx2", but its repository has an image in x whose name
  // ends in "basecolor" or "diffuse" instead, which is found too, or failing
  // that one that ends in "thumb". With `plain`, they are preferred to the KTX2
  // itself.
  absl::StatusOr<std::string> ResolveImage(std::string_view uri,
                                           bool plain) const;
  // Returns the content of a path from Resolve. Fails beyond kMostBytes.
  absl::StatusOr<std::string> Read(const std::string& path) const;

  // Both return a hash that changes when a file is written, replaced or given
  // other permissions: of the file at a path from Resolve, and of every file in
  // the folder. They read no content.
  size_t VersionOf(const std::string& path) const;
  size_t Version() const;

 private:
  explicit Folder(std::filesystem::path root) : root_(std::move(root)) {}

  // Returns the path of `candidate` within the folder, with links resolved, if
  // it exists there and is of that type.
  std::optional<std::string> Within(const std::filesystem::path& candidate,
                                    std::filesystem::file_type type) const;

  std::filesystem::path root_;
};

// Returns a URI that resolves to `path`.
std::string UriOf(std::string_view path);

}  // namespace lintel::assets

#endif  // LINTEL_SERVER_ASSETS_FOLDER_H_
