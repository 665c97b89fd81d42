#include "clients/cli/outputs.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "clients/cli/io.h"
#include "formats/files.h"
#include "formats/json/text.h"
#include "kernel/scene/transaction.h"
#include "server/limits/limits.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

void Add(const std::string& stem, std::string_view suffix, v1::Format format,
         v1::ExportOptions options, std::vector<OutputFile>& files) {
  if (format == v1::FORMAT_OBJ) {
    files.push_back({stem + ".mtl", v1::FORMAT_MTL, options});
    options.set_material_file(
        AsUtf8(std::filesystem::path(files.back().path).filename().string()));
  }
  files.push_back({absl::StrCat(stem, suffix), format, std::move(options)});
}

// Sets parameters by an edit, so that it is refused as it would be in a
// session.
absl::Status SetParameters(const ParameterValues& values, Scene& scene) {
  if (values.empty()) return absl::OkStatus();
  Batch batch;
  batch.Add()->mutable_set_parameters()->mutable_values()->insert(
      values.begin(), values.end());
  Transaction transaction(scene);
  if (const Transaction::Refusal refusal = transaction.Stage(batch)) {
    return absl::InvalidArgumentError(WhyRefused(*refusal));
  }
  for (const Effect& effect : transaction.effects()) scene.Apply(effect);
  return absl::OkStatus();
}

}  // namespace

std::string NameFor(std::string text, std::set<std::string>& taken) {
  constexpr size_t kLongest = 64;
  text.resize(Truncated(text, kLongest).size());
  std::ranges::replace_if(
      text,
      [](char c) {
        return absl::ascii_isascii(c) && !absl::ascii_isalnum(c) && c != '-';
      },
      '_');
  while (!taken.insert(absl::AsciiStrToLower(text)).second) text += '_';
  return text;
}

absl::Status CheckOutput(const std::string& path,
                         const OutputArguments& arguments) {
  ASSIGN_OR_RETURN(const v1::Format format, FormatOfName(path));
  if (arguments.per_level && !NeedsGeometry(format)) {
    return absl::InvalidArgumentError(
        "a scene file cannot be written level by level");
  }
  return CheckOptions(format, arguments.exporting);
}

std::vector<OutputFile> FilesFor(const std::string& path,
                                 const OutputArguments& arguments,
                                 const std::vector<std::string>& levels) {
  const v1::Format format = *FormatOfName(path);
  const std::string stem =
      path.substr(0, path.size() - SuffixOf(format).size());
  const std::string suffix = path.substr(stem.size());
  std::vector<OutputFile> files;
  const auto& chosen = arguments.exporting.scope().levels();
  if (!arguments.per_level || (chosen.empty() && levels.empty())) {
    Add(stem, suffix, format, arguments.exporting, files);
    return files;
  }
  std::set<std::string> taken;
  for (const std::string& level :
       chosen.empty() ? levels : std::vector(chosen.begin(), chosen.end())) {
    v1::ExportOptions options = arguments.exporting;
    options.mutable_scope()->clear_levels();
    options.mutable_scope()->add_levels(level);
    Add(absl::StrCat(stem, ".", NameFor(level, taken)), suffix, format,
        std::move(options), files);
  }
  return files;
}

std::string PathWithoutLevels(const std::string& path,
                              const OutputArguments& arguments) {
  const std::filesystem::path whole = path;
  if (!arguments.per_level || !whole.stem().has_extension()) return path;
  return whole.parent_path() / absl::StrCat(whole.stem().native(), ".all",
                                            whole.extension().native());
}

std::vector<std::string> LevelsOf(const Model& model) {
  std::vector<std::string> levels;
  for (const ModelNode& node : model.nodes) {
    if (node.authored->has_level() && !node.hidden()) {
      levels.push_back(node.authored->id());
    }
  }
  std::ranges::sort(levels);
  return levels;
}

absl::StatusOr<Scene> ReadSceneFor(const SceneArguments& arguments,
                                   std::string bytes, const Reading& reading,
                                   Diagnostics& warnings) {
  absl::StatusOr<Scene> scene =
      ReadScene(*arguments.engine, std::move(bytes), warnings, reading);
  if (!scene.ok()) return scene;
  RETURN_IF_ERROR(SetParameters(arguments.parameters, *scene));
  if (!(arguments.rooms || arguments.clashes)) return scene;
  auto resources = std::make_shared<v1::Resources>(*scene->resources());
  if (arguments.rooms) resources->mutable_rooms();
  if (arguments.clashes) resources->mutable_clashes();
  scene->Apply(ReplaceResources{std::move(resources)});
  return scene;
}

absl::StatusOr<std::unique_ptr<World>> BuildWorld(
    const SceneArguments& arguments, Scene scene, double memory) {
  Limits limits = arguments.limits;
  server::FitToMemory(memory, limits);
  auto world = std::make_unique<World>(*arguments.engine, std::move(scene),
                                       World::kParallelThreshold, limits);
  RETURN_IF_ERROR(world->UpdateWithinBudget().status());
  return world;
}

}  // namespace lintel::cli
