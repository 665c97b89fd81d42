#ifndef LINTEL_CLIENTS_CLI_BATCH_REPORT_H_
#define LINTEL_CLIENTS_CLI_BATCH_REPORT_H_

#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "batch/report.pb.h"

namespace lintel::cli {

// The values of an entry's `status`.
inline constexpr char kBuilt[] = "built";
inline constexpr char kFailed[] = "failed";

// Maps a scene's name to its latest entry in a report. The entries' warnings
// are dropped, to save memory.
using Entries = std::map<std::string, batch::Entry>;

// Reads a report, which has one batch::Entry on each line, as JSON. Lines that
// cannot be parsed, such as the last one of a killed run, are skipped.
absl::StatusOr<Entries> ReadReport(const std::string& path);

// Returns one line of text for each scene that is new, gone or changed.
std::vector<std::string> Differences(const Entries& before,
                                     const Entries& after);

// Appends to a report as each scene ends, so that a run which is interrupted
// can be resumed without building those scenes again.
class Journal {
 public:
  static absl::StatusOr<Journal> Open(const std::string& path);

  const Entries& entries() const { return entries_; }
  absl::Status Add(batch::Entry entry);

  // Rewrites the report with only the latest line of each of `scenes`, in that
  // order.
  absl::Status Finish(const std::vector<std::string>& scenes);

 private:
  std::string path_;
  std::ofstream file_;
  Entries entries_;
};

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_REPORT_H_
