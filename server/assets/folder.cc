#include "server/assets/folder.h"

#include <sys/stat.h>

#include <boost/url/encode.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fstream>
#include <regex>

#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "wire/status_macros.h"

namespace lintel::assets {
namespace {

namespace fs = std::filesystem;

// Decodes percent escapes. As in a browser, a "%" that starts no escape stands
// for itself, so "50%%20grey.png" is "50% grey.png".
std::string Unescaped(std::string_view text) {
  static const std::regex lone_percent("%(?![0-9A-Fa-f]{2})");
  const std::string encoded =
      std::regex_replace(std::string(text), lone_percent, "%25");
  return boost::urls::pct_string_view(encoded).decode();
}

// Returns the paths that `uri` may mean, best first. Pascal's hosted catalogue
// keeps items under a longer path than its public folder does. It also keeps
// textures as KTX2, which few programs read, so a PNG, JPEG or WebP copy wins.
absl::StatusOr<std::vector<std::string>> CandidatesFor(std::string_view uri) {
  uri = uri.substr(0, uri.find_first_of("?#"));
  const size_t scheme = uri.find("://");
  if (scheme != std::string_view::npos) {
    uri.remove_prefix(std::min(uri.find('/', scheme + 3), uri.size()));
  }
  const std::vector<std::string> names =
      absl::StrSplit(Unescaped(uri), '/', absl::SkipEmpty());
  for (const std::string& name : names) {
    if (name == ".." || absl::StrContains(name, '\0')) {
      return absl::PermissionDeniedError(
          "it leads out of the folder of assets");
    }
  }
  std::vector<std::string> paths = {absl::StrJoin(names, "/")};
  if (scheme != std::string_view::npos && names.size() > 2) {
    paths.push_back(
        absl::StrCat("items/", names[names.size() - 2], "/", names.back()));
  }
  if (const fs::path path = paths.front(); path.extension() == ".ktx2") {
    for (const char* plain : {".webp", ".jpg", ".png"}) {
      paths.insert(paths.begin(), fs::path(path).replace_extension(plain));
    }
  }
  return paths;
}

}  // namespace

absl::StatusOr<Folder> Folder::Open(const std::string& path) {
  std::error_code error;
  fs::path root = fs::canonical(path, error);
  if (error || !fs::is_directory(root, error)) {
    return absl::NotFoundError(absl::StrCat("there is no folder ", path));
  }
  return Folder(std::move(root));
}

absl::StatusOr<std::string> Folder::Resolve(std::string_view uri) const {
  ASSIGN_OR_RETURN(const std::vector<std::string> candidates,
                   CandidatesFor(uri));
  for (const std::string& candidate : candidates) {
    std::error_code error;
    const fs::path real = fs::canonical(root_ / candidate, error);
    const fs::path within = real.lexically_relative(root_);
    // What lies beyond a link out of the folder is no client's business, so
    // that gets the same answer whether or not it exists.
    if (!error && !within.empty() && *within.begin() != ".." &&
        fs::is_regular_file(real, error)) {
      return within.string();
    }
  }
  return absl::NotFoundError("it is not in the folder of assets");
}

absl::StatusOr<std::string> Folder::Read(const std::string& path) const {
  std::ifstream file(root_ / path, std::ios::binary | std::ios::ate);
  const std::streamoff size = file.tellg();
  if (std::cmp_greater(size, kMostBytes)) {
    return absl::OutOfRangeError(
        absl::StrCat("it is over ", kMostBytes >> 20, " MiB"));
  }
  std::string bytes(std::max<std::streamoff>(size, 0), 0);
  if (!file.seekg(0).read(bytes.data(), bytes.size())) {
    return absl::UnavailableError("it cannot be read");
  }
  return bytes;
}

size_t Folder::VersionOf(const std::string& path) const {
  struct stat facts = {};
  stat((root_ / path).c_str(), &facts);
  return absl::HashOf(path, facts.st_ino, facts.st_size, facts.st_ctim.tv_sec,
                      facts.st_ctim.tv_nsec);
}

size_t Folder::Version() const {
  size_t sum = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator
           next(root_, fs::directory_options::skip_permission_denied, error),
       end;
       !error && next != end; next.increment(error)) {
    sum += VersionOf(next->path());
  }
  return sum;
}

std::string UriOf(std::string_view path) {
  constexpr auto kPlain = boost::urls::unreserved_chars + '/' - '~';
  boost::urls::encoding_opts options;
  options.lower_case = true;
  return "/" + boost::urls::encode(path, kPlain, options);
}

}  // namespace lintel::assets
