#ifndef LINTEL_CLIENTS_CLI_BATCH_REPORT_H_
#define LINTEL_CLIENTS_CLI_BATCH_REPORT_H_

#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "batch/report.pb.h"

namespace lintel::cli {

inline constexpr char kBuilt[] = "built";
inline constexpr char kFailed[] = "failed";

// Each scene's last entry, without its warnings, which are many.
using Entries = std::map<std::string, batch::Entry>;

// A line that is cut short, as by a kill, is passed over.
absl::StatusOr<Entries> ReadReport(const std::string& path);

// A line for each scene that has come, gone or has another result.
std::vector<std::string> Differences(const Entries& before,
                                     const Entries& after);

// A report that grows line by line, so that a run which is cut short leaves
// word of what it did.
class Journal {
 public:
  static absl::StatusOr<Journal> Open(const std::string& path);

  const Entries& entries() const { return entries_; }
  absl::Status Add(batch::Entry entry);

  // Leaves one line for each of `scenes`, in that order, and no other.
  absl::Status Finish(const std::vector<std::string>& scenes);

 private:
  std::string path_;
  std::ofstream file_;
  Entries entries_;
};

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_REPORT_H_
