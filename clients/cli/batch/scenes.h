#ifndef LINTEL_CLIENTS_CLI_BATCH_SCENES_H_
#define LINTEL_CLIENTS_CLI_BATCH_SCENES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/cli/batch/arguments.h"

namespace lintel::cli {

// One scene that `lintel batch` is to build.
struct BatchScene {
  // The scene's name in the report: its path within the input folder, such as
  // "oak/plan.json", or a session's id. It is relative, and has no "..". The
  // name of a variant follows after "#", as in "oak/plan.json#wide".
  std::string name;
  // The path to write within the output folder, such as "oak/plan.glb".
  std::string output;
  // The path of the scene file. It is empty for a session.
  std::string path;
  // The id of the session. It is empty for a file.
  std::string session;
  // The values of --set, and those of its variant, which take precedence.
  ParameterValues parameters;
};

// Returns the files that `arguments` names and the `sessions`, once for each
// variant, as far as they belong to this run's shard, sorted by name. The
// output folder is not searched. Fails if no shard has a scene, or if two
// scenes share an output.
absl::StatusOr<std::vector<BatchScene>> FindScenes(
    const BatchArguments& arguments, const std::vector<std::string>& sessions);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_SCENES_H_
