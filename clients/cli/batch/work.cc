#include "clients/cli/batch/work.h"

#include <xxhash.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "clients/cli/batch/report.h"
#include "clients/cli/io.h"
#include "formats/files.h"
#include "kernel/schedule/workers.h"
#include "server/feed/wire.h"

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
  const absl::StatusOr<client::Client> client = Connect(remote);
  return client.ok() ? client->Export(scene.name, v1::FORMAT_LINTEL)
                     : client.status();
}

// Returns the output, and notes what it holds.
absl::StatusOr<std::string> Convert(const Arguments& arguments,
                                    std::string input, v1::Units units,
                                    batch::Entry& entry) {
  const absl::StatusOr<v1::Format> format = FormatOfName(entry.output());
  if (!format.ok()) return format.status();
  Diagnostics warnings;
  absl::StatusOr<Scene> scene =
      ReadScene(*arguments.engine, std::move(input), warnings, units);
  if (!scene.ok()) return scene.status();
  World world(*arguments.engine, *std::move(scene));
  world.Update();
  world.AppendDiagnostics(warnings);
  server::AppendWithin(kMostWarningBytes, warnings, *entry.mutable_warnings());
  const Model model = Model::Capture(world);
  entry.set_nodes(model.nodes.size());
  size_t triangles = 0;
  for (const ModelNode& node : model.nodes) {
    for (const Part& part : node.parts.list) {
      triangles += part.mesh->indices.size() / 3;
    }
  }
  entry.set_triangles(triangles);
  return WriteModel(model, *format, {arguments.compress});
}

}  // namespace

absl::StatusOr<std::string> RecipeOf(const Arguments& arguments) {
  const absl::StatusOr<std::string> program = ReadFile("/proc/self/exe");
  if (!program.ok()) return program.status();
  return absl::StrCat(HashOf(*program), " ", arguments.batch.format, " ",
                      arguments.units, " ",
                      arguments.compress ? "compressed " : "");
}

absl::StatusOr<std::string> ListSessionIds(const Remote& remote) {
  const absl::StatusOr<client::Client> client = Connect(remote);
  if (!client.ok()) return client.status();
  const auto sessions = client->ListSessions();
  if (!sessions.ok()) return sessions.status();
  std::string ids;
  for (const v1::Session& session : *sessions) {
    absl::StrAppend(&ids, session.id(), "\n");
  }
  return ids;
}

absl::StatusOr<std::string> BuildScene(const Arguments& arguments,
                                       std::string_view recipe,
                                       const BatchScene& scene,
                                       const batch::Entry& last) {
  const absl::Time start = absl::Now();
  absl::StatusOr<std::string> input = ReadInput(arguments.remote, scene);
  if (!input.ok()) return input.status();
  batch::Entry entry;
  entry.set_output(AsUtf8(scene.output));
  entry.set_key(HashOf(absl::StrCat(recipe, HashOf(*input))));
  const std::filesystem::path path =
      std::filesystem::path(arguments.output) / scene.output;
  if (last.key() == entry.key() &&
      last.hash() == HashOf(ReadFile(path).value_or(""))) {
    return "";
  }

  absl::StatusOr<std::string> output;
  // The other cores have scenes of their own. A session is in metres already.
  Workers(1).Run([&] {
    output =
        Convert(arguments, *std::move(input),
                scene.path.empty() ? v1::UNITS_METRES : arguments.units, entry);
  });
  if (!output.ok()) return output;
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(path.parent_path(),
                                      reported_by_the_write);
  if (absl::Status written = WriteFile(path, *output); !written.ok()) {
    return written;
  }
  entry.set_status(kBuilt);
  entry.set_hash(HashOf(*output));
  entry.set_seconds(absl::ToInt64Microseconds(absl::Now() - start) / 1e6);
  return entry.SerializeAsString();
}

}  // namespace lintel::cli
