#ifndef LINTEL_CLIENTS_CLI_BATCH_WORK_H_
#define LINTEL_CLIENTS_CLI_BATCH_WORK_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "batch/report.pb.h"
#include "clients/cli/batch/scenes.h"

namespace lintel::cli {

// The steps of `lintel batch` that read and write scenes. ListSessionIds and
// BuildScene start threads, so they must run in a child process (processes.h).

// Returns a text that changes whenever this program, or an option that affects
// the outputs, changes. A scene is rebuilt if that happens.
absl::StatusOr<std::string> FingerprintOf(const BatchArguments& arguments);

// Returns the memory limit of one worker. The default keeps all the workers
// together within the memory of the machine or container.
double MemoryPerScene(const BatchArguments& arguments);

// Returns the ids of the server's sessions, one on each line.
absl::StatusOr<std::string> ListSessionIds(const Remote& remote);

// Removes from `folder` the files in `last.files()`, where `last` is the
// scene's entry in the previous report. A file is removed only if it lies
// beside `scene.output` and is named after it.
void RemoveFiles(const std::filesystem::path& folder, const BatchScene& scene,
                 const batch::Entry& last);

// Builds a scene, writes its outputs, and returns its serialized batch::Entry.
// Returns an empty string, and builds nothing, if the scene's previous entry
// `last` shows that the outputs are up to date.
absl::StatusOr<std::string> BuildScene(const BatchArguments& arguments,
                                       std::string_view fingerprint,
                                       const BatchScene& scene,
                                       const batch::Entry& last);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_WORK_H_
