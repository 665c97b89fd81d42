#ifndef LINTEL_CLIENTS_CLI_LIBRARY_H_
#define LINTEL_CLIENTS_CLI_LIBRARY_H_

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "kernel/schedule/engine.h"

namespace lintel::cli {

// With the standard catalogue, as a file may change it, and the models and
// images of a folder. Either path may be empty.
absl::StatusOr<std::unique_ptr<const Engine>> MakeEngine(
    std::vector<Plugin> plugins, const std::string& catalogue,
    const std::string& assets);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_LIBRARY_H_
