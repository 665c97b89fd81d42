#include <string>
#include <vector>

#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"

namespace lintel::cli {
namespace {

struct ExportArguments : OutputArguments {
  std::string session;
};

// Returns the ids of the session's visible levels. They matter only with
// --per-level, so without it the server is not asked and none is returned.
absl::StatusOr<std::vector<std::string>> LevelsOf(
    const client::Client& client, const ExportArguments& arguments) {
  std::vector<std::string> ids;
  if (!arguments.per_level) return ids;
  const auto levels = client.Query(arguments.session, "Level");
  if (!levels.ok()) return levels.status();
  for (const v1::NodeReport& level : *levels) {
    if (!level.authored().hidden() && !level.authored().disabled()) {
      ids.push_back(level.id());
    }
  }
  return ids;
}

absl::Status Save(const client::Client& client, std::string_view session,
                  const OutputFile& output) {
  std::vector<v1::Diagnostic> warnings;
  const auto file =
      client.Export(session, output.format, output.options, &warnings);
  ReportWarnings(warnings);
  return file.ok() ? WriteFile(output.path, *file) : file.status();
}

absl::Status SaveObj(const client::Client& client, std::string_view session,
                     const OutputFile& mtl, const OutputFile& obj) {
  const auto model = client.ExportObj(session, obj.options);
  const absl::Status status =
      model.ok() ? WriteFile(mtl.path, model->materials) : model.status();
  return status.ok() ? WriteFile(obj.path, model->file) : status;
}

absl::Status Export(const client::Client& client,
                    const ExportArguments& arguments) {
  absl::Status status = CheckOutput(arguments.output, arguments);
  const auto levels = status.ok() ? LevelsOf(client, arguments) : status;
  if (!levels.ok()) return levels.status();
  const std::vector<OutputFile> files =
      FilesFor(arguments.output, arguments, *levels);
  for (size_t i = 0; i < files.size() && status.ok(); ++i) {
    // An MTL file and the OBJ file after it are fetched by one call, so that
    // both are of the same revision.
    if (i + 1 < files.size() && files[i + 1].format == v1::FORMAT_OBJ) {
      status = SaveObj(client, arguments.session, files[i], files[i + 1]);
      ++i;
    } else {
      status = Save(client, arguments.session, files[i]);
    }
  }
  return status;
}

}  // namespace

void AddExport(const Commands& commands) {
  auto [command, arguments] =
      commands.Add("export", Export, "Write a session to a file",
                   "  lintel export house -o house.glb\n"
                   "  lintel export house -o house.lintel.json");
  AddSessionId(command, arguments.session);
  AddOutputFile(command, arguments);
}

}  // namespace lintel::cli
