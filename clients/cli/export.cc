#include <string>
#include <vector>

#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "clients/cli/outputs.h"
#include "wire/status_macros.h"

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
  ASSIGN_OR_RETURN(const auto levels, client.Query(arguments.session, "Level"));
  for (const v1::NodeReport& level : levels) {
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
  ASSIGN_OR_RETURN(const auto model, client.ExportObj(session, obj.options));
  RETURN_IF_ERROR(WriteFile(mtl.path, model.materials));
  return WriteFile(obj.path, model.file);
}

absl::Status Export(const client::Client& client,
                    const ExportArguments& arguments) {
  RETURN_IF_ERROR(CheckOutput(arguments.output, arguments));
  ASSIGN_OR_RETURN(const auto levels, LevelsOf(client, arguments));
  const std::vector<OutputFile> files =
      FilesFor(arguments.output, arguments, levels);
  for (size_t i = 0; i < files.size(); ++i) {
    // An MTL file and the OBJ file after it are fetched by one call, so that
    // both are of the same revision.
    if (i + 1 < files.size() && files[i + 1].format == v1::FORMAT_OBJ) {
      RETURN_IF_ERROR(
          SaveObj(client, arguments.session, files[i], files[i + 1]));
      ++i;
    } else {
      RETURN_IF_ERROR(Save(client, arguments.session, files[i]));
    }
  }
  return absl::OkStatus();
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
