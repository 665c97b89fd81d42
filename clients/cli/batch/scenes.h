#ifndef LINTEL_CLIENTS_CLI_BATCH_SCENES_H_
#define LINTEL_CLIENTS_CLI_BATCH_SCENES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/cli/batch/options.h"

namespace lintel::cli {

struct BatchScene {
  // A relative path that stays within its folder.
  std::string name;
  // Of the same sort.
  std::string output;
  // Of the file. Empty for a session, whose id is its name.
  std::string path;
};

// This shard's files and `sessions`, in order of name. Nothing in
// `output_folder` is found. Fails if there are none in any shard, or if two
// would have one output.
absl::StatusOr<std::vector<BatchScene>> FindScenes(
    const BatchOptions& options, const std::vector<std::string>& sessions,
    const std::string& output_folder);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_SCENES_H_
