#ifndef LINTEL_CLIENTS_CLI_OUTPUTS_H_
#define LINTEL_CLIENTS_CLI_OUTPUTS_H_

#include <string>
#include <vector>

#include "analysis/model.h"
#include "clients/cli/commands.h"

namespace lintel::cli {

// From scene files to the files that `-o` stands for.

struct OutputFile {
  std::string path;
  v1::Format format;
  v1::ExportOptions options;
};

// Fails for a name or an option that no format has.
absl::Status CheckOutput(const std::string& path, const Arguments& arguments);

// The file itself, or one for each of `levels` that was asked for; and an MTL
// beside each OBJ. The path must pass CheckOutput.
std::vector<OutputFile> FilesFor(const std::string& path,
                                 const Arguments& arguments,
                                 const std::vector<std::string>& levels);
// Returns where a batch writes a scene that has no levels. With --per-level,
// "a.b.glb" could also be the level "b" of the scene "a", so it is
// "a.b.all.glb".
std::string PathWithoutLevels(const std::string& path,
                              const Arguments& arguments);
// Of those that are drawn.
std::vector<std::string> LevelsOf(const Model& model);

// With what --rooms and --clashes switch on.
absl::StatusOr<Scene> ReadSceneFor(const Arguments& arguments,
                                   std::string bytes, v1::Units units,
                                   Diagnostics& warnings);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_OUTPUTS_H_
