#include "server/assets/folder.h"

#include <sys/stat.h>

#include <boost/url/encode.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fstream>
#include <regex>
#include <set>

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
    if (auto path = Within(candidate, fs::file_type::regular)) {
      return *std::move(path);
    }
  }
  return absl::NotFoundError("it is not in the folder of assets");
}

absl::StatusOr<std::string> Folder::ResolveImage(std::string_view uri,
                                                 bool plain) const {
  static const std::regex base_color(
      R"((basecolor|diffuse|thumb)\.(png|jpg|webp)$)", std::regex::icase);
  absl::StatusOr<std::string> exact = Resolve(uri);
  const bool wants_other = exact.ok() ? plain && exact->ends_with(".ktx2")
                                      : absl::IsNotFound(exact.status());
  if (!wants_other || !absl::StrContains(uri, "_basecolor_")) return exact;
  const auto folder =
      Within(fs::path(CandidatesFor(uri)->front()).parent_path(),
             fs::file_type::directory);
  if (!folder) return exact;
  // A thumbnail sorts after a full image.
  std::set<std::pair<bool, std::string>> found;
  std::error_code error;
  for (fs::directory_iterator next(root_ / *folder, error), end;
       !error && next != end; next.increment(error)) {
    const std::string name = next->path().filename();
    if (!std::regex_search(name, base_color)) continue;
    if (auto path = Within(next->path(), fs::file_type::regular)) {
      found.emplace(absl::StrContainsIgnoreCase(name, "thumb"),
                    *std::move(path));
    }
  }
  return found.empty() ? exact : found.begin()->second;
}

// What lies beyond a link out of the folder is no client's business, so that
// gets the same answer whether or not it exists.
std::optional<std::string> Folder::Within(const fs::path& candidate,
                                          fs::file_type type) const {
  std::error_code error;
  const fs::path real = fs::canonical(root_ / candidate, error);
  const fs::path within = real.lexically_relative(root_);
  if (error || within.empty() || *within.begin() == ".." ||
      fs::status(real, error).type() != type) {
    return std::nullopt;
  }
  return within.string();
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
