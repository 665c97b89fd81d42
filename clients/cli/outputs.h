#ifndef LINTEL_CLIENTS_CLI_OUTPUTS_H_
#define LINTEL_CLIENTS_CLI_OUTPUTS_H_

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "analysis/model.h"
#include "clients/cli/arguments.h"
#include "server/process/container.h"

namespace lintel::cli {

// Works out which files a command writes. `-o house.obj --per-level` stands for
// house.ground.obj, house.ground.mtl, and such a pair for every other level.

struct OutputFile {
  std::string path;
  v1::Format format;
  v1::ExportOptions options;
};

// Returns a text, such as a level's id, in a form that is safe within a file's
// name and not yet in `taken`, to which it is added: "floor 1.5" gives
// "floor_1_5". Letters of every script are kept.
std::string NameFor(std::string text, std::set<std::string>& taken);

// Fails if the suffix of `path` names no format, or if `arguments` has an
// option that the format lacks.
absl::Status CheckOutput(const std::string& path,
                         const OutputArguments& arguments);

// Returns the files to write for `path`, which must pass CheckOutput. With
// --per-level there is one for each level of --levels, or else for each of
// `levels`. Each OBJ file comes straight after the MTL file of its materials.
std::vector<OutputFile> FilesFor(const std::string& path,
                                 const OutputArguments& arguments,
                                 const std::vector<std::string>& levels);
// Returns where a batch writes a scene that has no levels. With --per-level,
// "a.b.glb" could also be the level "b" of the scene "a", so it is
// "a.b.all.glb".
std::string PathWithoutLevels(const std::string& path,
                              const OutputArguments& arguments);
// Returns the ids of the levels that are not hidden, sorted.
std::vector<std::string> LevelsOf(const Model& model);

// Parses the bytes of a scene file, and applies --set, --rooms and --clashes to
// it.
absl::StatusOr<Scene> ReadSceneFor(const SceneArguments& arguments,
                                   std::string bytes, const Reading& reading,
                                   Diagnostics& warnings);

// Builds a scene within the limits of `arguments`, and within `memory` bytes.
// Fails if its geometry is past them.
absl::StatusOr<std::unique_ptr<World>> BuildWorld(
    const SceneArguments& arguments, Scene scene,
    double memory = server::AvailableBytes());

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_OUTPUTS_H_
