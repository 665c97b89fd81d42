#ifndef LINTEL_CLIENTS_CLI_BATCH_OPTIONS_H_
#define LINTEL_CLIENTS_CLI_BATCH_OPTIONS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"

namespace lintel::cli {

struct BatchOptions {
  // Files, folders and patterns.
  std::vector<std::string> inputs;
  std::string manifest;
  // Take every session of a server.
  bool sessions = false;
  // Of the outputs, such as "glb".
  std::string format = "glb";
  // An earlier report.
  std::string compare;
  int shard = 0;
  int shard_count = 1;
  // These two are for one scene.
  absl::Duration timeout = absl::Minutes(10);
  std::optional<double> memory;
};

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_OPTIONS_H_
