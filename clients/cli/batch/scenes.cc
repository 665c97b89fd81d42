#include "clients/cli/batch/scenes.h"

#include <glob.h>
#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/types/span.h"
#include "clients/cli/batch/variants.h"
#include "clients/cli/io.h"
#include "formats/json/text.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

namespace fs = std::filesystem;

// The suffixes of scene files. The first match is used, so ".json" comes last.
constexpr std::string_view kSuffixes[] = {".lintel.json", ".pascal.json",
                                          ".lintel", ".json"};
constexpr std::string_view kIfcSuffixes[] = {".ifc", ".ifczip"};
// A DXF file is built only if it is named, since most are not plans of walls.
constexpr std::string_view kDxfSuffixes[] = {".dxf"};

std::string_view Without(absl::Span<const std::string_view> suffixes,
                         std::string_view name) {
  for (const std::string_view suffix : suffixes) {
    if (absl::EndsWithIgnoreCase(name, suffix)) {
      return name.substr(0, name.size() - suffix.size());
    }
  }
  return name;
}

std::string_view StemOf(std::string_view name) {
  const std::string_view stem = Without(kSuffixes, name);
  return stem != name ? stem : Without(kIfcSuffixes, name);
}

// True if the header of an IFC file says that Lintel wrote it.
bool IsExport(const std::string& path) {
  std::string header(256, ' ');
  std::ifstream(path).read(header.data(), std::ssize(header));
  return absl::StrContains(header, "'Lintel','Lintel'");
}

// True for an IFC file that holds a scene beside it. Beside "plan.json" that is
// "plan.ifc", or "plan.ground.ifc" if Lintel wrote it.
bool IsCopy(const std::string& path, const std::set<std::string>& scene_stems) {
  fs::path stem = Without(kIfcSuffixes, path);
  if (stem == path) return false;
  if (scene_stems.contains(stem)) return true;
  while (stem.has_extension()) {
    if (scene_stems.contains(stem.replace_extension())) return IsExport(path);
  }
  return false;
}

// Collects scenes, and keeps the first error for Finish to return.
class Finder {
 public:
  Finder(std::string format, fs::path output_folder)
      : format_(std::move(format)), output_folder_(std::move(output_folder)) {}

  // Adds a file, a folder or a glob pattern. A file that does not exist is
  // still added, so that the report lists it as failed.
  void AddInput(const std::string& input) {
    std::error_code error;
    if (fs::is_directory(input, error)) return AddFolder(input, input);
    const size_t wildcard = input.find_first_of("*?[");
    if (wildcard == std::string::npos || fs::exists(input, error)) {
      return AddFile(input, fs::path(input).parent_path());
    }
    glob_t found = {};
    const absl::Cleanup free = [&] { globfree(&found); };
    if (glob(input.c_str(), 0, nullptr, &found) != 0) {
      return status_.Update(absl::NotFoundError(input + " matches no file"));
    }
    const fs::path base = fs::path(input.substr(0, wildcard)).parent_path();
    for (const char* path : absl::MakeSpan(found.gl_pathv, found.gl_pathc)) {
      fs::is_directory(path, error) ? AddFolder(path, base)
                                    : AddFile(path, base);
    }
  }

  void AddManifest(const std::string& manifest) {
    const absl::StatusOr<std::string> text = ReadFile(manifest);
    if (!text.ok()) return status_.Update(text.status());
    const fs::path base = fs::path(manifest).parent_path();
    for (std::string_view line : absl::StrSplit(DecodeText(*text), '\n')) {
      line = absl::StripAsciiWhitespace(line);
      if (!line.empty() && !line.starts_with('#')) AddFile(base / line, base);
    }
  }

  void Add(std::string name, std::string_view stem, std::string path) {
    BatchScene scene = {std::move(name), absl::StrCat(stem, ".", format_),
                        std::move(path)};
    if (scene.path.empty()) scene.session = scene.name;
    const auto [known, is_new] = by_output_.try_emplace(scene.output, scene);
    std::error_code error;
    if (is_new || fs::equivalent(known->second.path, scene.path, error)) return;
    const auto describe = [](const BatchScene& each) {
      return each.path.empty() ? "the session " + each.name : each.path;
    };
    status_.Update(absl::InvalidArgumentError(
        absl::StrCat(describe(known->second), " and ", describe(scene),
                     " would both be written to ", scene.output,
                     "; give a folder that holds both, or rename one")));
  }

  absl::StatusOr<std::vector<BatchScene>> Finish() && {
    RETURN_IF_ERROR(status_);
    if (by_output_.empty()) {
      return absl::NotFoundError("there is no scene to build");
    }
    std::vector<BatchScene> scenes;
    scenes.reserve(by_output_.size());
    for (auto& [output, scene] : by_output_) scenes.push_back(std::move(scene));
    std::ranges::sort(scenes, {}, &BatchScene::name);
    return scenes;
  }

 private:
  // Names the scene by its path from `base`, or by the file's name alone if the
  // file is outside `base`.
  void AddFile(const fs::path& path, const fs::path& base) {
    fs::path name =
        path.lexically_normal().lexically_relative(base.lexically_normal());
    if (name.empty() || name.is_absolute() || *name.begin() == "..") {
      name = path.filename();
    }
    Add(name, Without(kDxfSuffixes, StemOf(name.native())), path);
  }

  void AddFolder(const fs::path& folder, const fs::path& base) {
    std::error_code error;
    std::error_code ignored;
    std::vector<std::string> files;
    std::set<std::string> scene_stems;
    for (fs::recursive_directory_iterator next(folder, error), end;
         !error && next != end; next.increment(error)) {
      const std::string name = next->path().filename();
      if (name.starts_with('.') ||
          fs::equivalent(next->path(), output_folder_, ignored)) {
        next.disable_recursion_pending();
      } else if (!next->is_directory(ignored) && StemOf(name) != name) {
        const std::string& path = files.emplace_back(next->path());
        if (Without(kSuffixes, name) != name) scene_stems.emplace(StemOf(path));
      }
    }
    for (const std::string& path : files) {
      if (!IsCopy(path, scene_stems)) AddFile(path, base);
    }
    if (error) {
      status_.Update(absl::ErrnoToStatus(
          error.value(), "cannot list all of " + folder.string()));
    }
  }

  const std::string format_;
  const fs::path output_folder_;
  std::map<std::string, BatchScene> by_output_;
  absl::Status status_;
};

// Returns each scene once for each variant, sorted by name. "plan.glb" becomes
// "plan.wide.glb". A variant's name has no dot, so the outputs still differ.
absl::StatusOr<std::vector<BatchScene>> WithVariants(
    const BatchArguments& arguments, std::vector<BatchScene> scenes) {
  for (BatchScene& scene : scenes) scene.parameters = arguments.parameters;
  if (arguments.variants.empty()) return scenes;
  ASSIGN_OR_RETURN(const auto variants, ReadVariants(arguments.variants));
  std::vector<BatchScene> all;
  for (const BatchScene& scene : scenes) {
    for (const auto& [name, values] : variants) {
      BatchScene& each = all.emplace_back(scene);
      absl::StrAppend(&each.name, "#", name);
      each.output.insert(each.output.size() - arguments.format.size(),
                         name + ".");
      for (const auto& [key, value] : values) each.parameters[key] = value;
    }
  }
  std::ranges::sort(all, {}, &BatchScene::name);
  return all;
}

}  // namespace

absl::StatusOr<std::vector<BatchScene>> FindScenes(
    const BatchArguments& arguments, const std::vector<std::string>& sessions) {
  Finder finder(arguments.format, arguments.output);
  for (const std::string& input : arguments.inputs) finder.AddInput(input);
  if (!arguments.manifest.empty()) finder.AddManifest(arguments.manifest);
  for (const std::string& id : sessions) finder.Add(id, id, "");
  ASSIGN_OR_RETURN(auto scenes, std::move(finder).Finish());
  ASSIGN_OR_RETURN(scenes, WithVariants(arguments, std::move(scenes)));
  // A scene's shard depends only on its name, so it stays the same when other
  // scenes are added or removed.
  std::erase_if(scenes, [&](const BatchScene& scene) {
    const uint64_t hash = XXH3_64bits(scene.name.data(), scene.name.size());
    return std::cmp_not_equal(hash % arguments.shard_count, arguments.shard);
  });
  return scenes;
}

}  // namespace lintel::cli
