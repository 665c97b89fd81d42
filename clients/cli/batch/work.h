#ifndef LINTEL_CLIENTS_CLI_BATCH_WORK_H_
#define LINTEL_CLIENTS_CLI_BATCH_WORK_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "batch/report.pb.h"
#include "clients/cli/batch/scenes.h"
#include "clients/cli/commands.h"

namespace lintel::cli {

// What the workers of a batch do. Each may start threads.

// Of the program and of the options that outputs depend on.
absl::StatusOr<std::string> RecipeOf(const Arguments& arguments);

// One a line.
absl::StatusOr<std::string> ListSessionIds(const Remote& remote);

// Removes the `files` of a scene's last entry.
void RemoveFiles(const std::filesystem::path& folder, const BatchScene& scene,
                 const batch::Entry& last);

// Returns the scene's serialised entry; or nothing, if `last` still holds.
absl::StatusOr<std::string> BuildScene(const Arguments& arguments,
                                       std::string_view recipe,
                                       const BatchScene& scene,
                                       const batch::Entry& last);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_WORK_H_
