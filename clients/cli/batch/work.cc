#include "clients/cli/batch/work.h"

#include <xxhash.h>

#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "analysis/diagnostics.h"
#include "clients/cli/batch/report.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "formats/files.h"
#include "formats/json/text.h"
#include "kernel/schedule/workers.h"
#include "server/assets/folder.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

constexpr size_t kMostWarningBytes = 16 << 10;

std::string HashOf(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return absl::StrFormat("%016x%016x", hash.high64, hash.low64);
}

absl::StatusOr<std::string> ReadInput(const Remote& remote,
                                      const BatchScene& scene) {
  if (!scene.path.empty()) return ReadFile(scene.path);
  ASSIGN_OR_RETURN(const client::Client client, Connect(remote));
  return client.Export(scene.session, v1::FORMAT_LINTEL);
}

// Returns the URIs of the asset files that the scene uses. An image inside a
// model, such as "chair.glb#0", is listed as the model's file.
std::set<std::string> ReferencesOf(const Model& model) {
  std::set<std::string> uris;
  for (const ModelNode& node : model.nodes) {
    if (node.reference) uris.insert(node.reference->uri);
    for (const Part& part : node.parts.list) {
      for (const Mesh::Section& section : part.mesh->sections) {
        const v1::Material& material = model.MaterialOf(node, section.slot);
        for (const v1::Texture* texture :
             {&material.texture(), &material.normal_texture(),
              &material.metal_roughness_texture()}) {
          uris.insert(texture->uri().substr(0, texture->uri().find('#')));
        }
      }
    }
  }
  uris.erase("");
  return uris;
}

// Returns a hash of `fingerprint` and of the asset files that `entry` lists. A
// missing file is hashed too, so that the key changes when it appears.
std::string KeyOf(const BatchArguments& arguments, std::string fingerprint,
                  const batch::Entry& entry) {
  const absl::StatusOr<assets::Folder> folder =
      assets::Folder::Open(arguments.assets);
  for (const std::string& uri : entry.references()) {
    const absl::StatusOr<std::string> path =
        folder.ok() ? folder->Resolve(uri) : folder.status();
    const absl::StatusOr<std::string> bytes =
        path.ok() ? folder->Read(*path) : path;
    absl::StrAppend(&fingerprint, " ", path.value_or(""), " ",
                    bytes.ok() ? HashOf(*bytes) : "");
  }
  return HashOf(fingerprint);
}

bool IsIntact(const std::filesystem::path& folder, const BatchScene& scene,
              const batch::Entry& last) {
  std::string content =
      last.files().empty() ? ReadFile(folder / scene.output).value_or("") : "";
  for (const std::string& file : last.files()) {
    content += ReadFile(folder / file).value_or("?");
  }
  return last.hash() == HashOf(content);
}

void Describe(const BatchArguments& arguments, const Model& model,
              batch::Entry& entry) {
  entry.set_nodes(model.nodes.size());
  size_t triangles = 0;
  for (const ModelNode& node : model.nodes) {
    for (const Part& part : node.parts.list) {
      triangles += part.mesh->indices.size() / 3;
    }
  }
  entry.set_triangles(triangles);
  if (arguments.assets.empty()) return;
  for (const std::string& uri : ReferencesOf(model)) entry.add_references(uri);
}

// Builds the scene, writes its outputs, and describes them in `entry`.
absl::Status Convert(const BatchArguments& arguments, const BatchScene& source,
                     std::string input, batch::Entry& entry) {
  Diagnostics warnings;
  SceneArguments reading = arguments;
  reading.parameters = source.parameters;
  // A session is in metres already.
  ASSIGN_OR_RETURN(
      Scene scene,
      ReadSceneFor(reading, std::move(input),
                   source.path.empty() ? Reading() : arguments.reading,
                   warnings));
  ASSIGN_OR_RETURN(const auto world, BuildWorld(arguments, std::move(scene),
                                                MemoryPerScene(arguments)));
  world->AppendDiagnostics(warnings);
  const Model model = Model::Capture(*world);
  Describe(arguments, model, entry);

  const std::vector<std::string> levels = LevelsOf(model);
  const std::vector<OutputFile> files =
      FilesFor(levels.empty() ? PathWithoutLevels(source.output, arguments)
                              : source.output,
               arguments, levels);
  std::string all;
  for (const auto& [name, format, options] : files) {
    const std::filesystem::path path =
        std::filesystem::path(arguments.output) / name;
    ASSIGN_OR_RETURN(const std::string content,
                     WriteModel(model, format, options, warnings));
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(path.parent_path(),
                                        reported_by_the_write);
    RETURN_IF_ERROR(WriteFile(path, content));
    if (files.front().path != source.output) entry.add_files(AsUtf8(name));
    all += content;
  }
  entry.set_hash(HashOf(all));
  AppendWithin(kMostWarningBytes, warnings, *entry.mutable_warnings());
  return absl::OkStatus();
}

}  // namespace

// Anyone can edit a report, so a listed file is removed only if it lies beside
// the scene's output and is named after it.
void RemoveFiles(const std::filesystem::path& folder, const BatchScene& scene,
                 const batch::Entry& last) {
  const std::filesystem::path output = scene.output;
  for (const std::filesystem::path file : last.files()) {
    if (std::error_code ignored;
        file.parent_path() == output.parent_path() &&
        file.filename().string().starts_with(output.stem().string() + ".")) {
      std::filesystem::remove(folder / file, ignored);
    }
  }
}

double MemoryPerScene(const BatchArguments& arguments) {
  return arguments.memory.value_or(
      std::min(4e9, 0.9 * server::AvailableBytes() / arguments.threads));
}

absl::StatusOr<std::string> FingerprintOf(const BatchArguments& arguments) {
  ASSIGN_OR_RETURN(const std::string program, ReadFile("/proc/self/exe"));
  ASSIGN_OR_RETURN(
      const std::string catalogue,
      arguments.catalogue.empty() ? "" : ReadFile(arguments.catalogue));
  return absl::StrCat(
      HashOf(program), HashOf(catalogue),
      HashOf(arguments.exporting.SerializeAsString()), arguments.format, " ",
      arguments.reading.Key(), " ", arguments.limits[kMaxNodeSeconds], " ",
      absl::StrJoin({arguments.per_level, arguments.rooms, arguments.clashes,
                     arguments.assets.empty()},
                    ""),
      " ");
}

absl::StatusOr<std::string> ListSessionIds(const Remote& remote) {
  ASSIGN_OR_RETURN(const client::Client client, Connect(remote));
  ASSIGN_OR_RETURN(const auto sessions, client.ListSessions());
  std::string ids;
  for (const v1::Session& session : sessions) {
    absl::StrAppend(&ids, session.id(), "\n");
  }
  return ids;
}

absl::StatusOr<std::string> BuildScene(const BatchArguments& arguments,
                                       std::string_view fingerprint,
                                       const BatchScene& scene,
                                       const batch::Entry& last) {
  const absl::Time start = absl::Now();
  ASSIGN_OR_RETURN(std::string input, ReadInput(arguments.remote, scene));
  std::string given = absl::StrCat(fingerprint, HashOf(input));
  for (const auto& [name, value] : scene.parameters) {
    absl::StrAppendFormat(&given, " %s=%a", name, value);
  }
  if (last.key() == KeyOf(arguments, given, last) &&
      IsIntact(arguments.output, scene, last)) {
    return "";
  }
  RemoveFiles(arguments.output, scene, last);
  batch::Entry entry;
  entry.set_output(AsUtf8(scene.output));
  absl::Status status;
  // One thread is enough, since the other cores are building other scenes.
  Workers(1).Run(
      [&] { status = Convert(arguments, scene, std::move(input), entry); });
  RETURN_IF_ERROR(status);
  entry.set_status(kBuilt);
  entry.set_key(KeyOf(arguments, given, entry));
  entry.set_seconds(absl::ToInt64Microseconds(absl::Now() - start) / 1e6);
  return entry.SerializeAsString();
}

}  // namespace lintel::cli
