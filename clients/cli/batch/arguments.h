#ifndef LINTEL_CLIENTS_CLI_BATCH_ARGUMENTS_H_
#define LINTEL_CLIENTS_CLI_BATCH_ARGUMENTS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "clients/cli/arguments.h"

namespace lintel::cli {

// The arguments of `lintel batch`.
struct BatchArguments : SceneArguments, OutputArguments {
  // Scene files, folders of them, and glob patterns.
  std::vector<std::string> inputs;
  // The path of a file that lists more scene files, one on each line.
  std::string manifest;
  // If true, every session of the server `remote` is built as well.
  bool sessions = false;
  Remote remote;
  // The path of a table of parameters' values. If it is given, each scene is
  // built once for each of its rows.
  std::string variants;
  // The suffix of the outputs, without its dot.
  std::string format = "glb";
  // The path of an earlier run's report, to compare this run's with.
  std::string compare;
  // The scenes are split into `shard_count` shares, and this run builds the one
  // numbered `shard`.
  int shard = 0;
  int shard_count = 1;
  // The number of scenes that are built at once.
  int threads = 0;
  // The most time, and the most bytes of memory, that one scene may take.
  absl::Duration timeout = absl::Minutes(10);
  std::optional<double> memory;
};

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_ARGUMENTS_H_
