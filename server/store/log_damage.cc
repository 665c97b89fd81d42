#include "server/store/log_damage.h"

#include <algorithm>
#include <map>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "server/store/data_folder.h"
#include "server/store/loss_mark.h"
#include "server/store/plain_file.h"
#include "server/store/sqlite_tables.h"
#include "server/store/wal_scan.h"
#include "wire/status_macros.h"

namespace lintel::server {
namespace {

namespace fs = std::filesystem;

// A session is whole only if it has an Ack, and none from after commit
// `stored`. One with no Ack may have been erased by a commit that was lost.
std::vector<Store::Write> MarksFor(const StoredHeaders& headers,
                                   const std::vector<Ack>& acks,
                                   uint64_t stored) {
  std::map<SessionKey, std::string> suspects(headers.begin(), headers.end());
  std::map<SessionKey, uint64_t> last_commits;
  for (const Ack& ack : acks) {
    if (ack.key.id.empty()) continue;
    last_commits[ack.key] = std::max(last_commits[ack.key], ack.commit);
  }
  for (const auto& [key, commit] : last_commits) {
    if (commit > stored) {
      suspects.try_emplace(key);
    } else {
      suspects.erase(key);
    }
  }
  std::vector<Store::Write> marks;
  marks.reserve(suspects.size());
  for (const auto& [key, header] : suspects) {
    marks.push_back({{key}, WithLossMark(header)});
  }
  return marks;
}

absl::Status CopyStoreFiles(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_directory(to, error);
  for (const char* name : {kDatabaseFile, kWalFile, kAckFile}) {
    if (error || !fs::exists(from / name, error)) continue;
    if (!fs::copy_file(from / name, to / name, error)) break;
    ASSIGN_OR_RETURN(const PlainFile copy, PlainFile::Open(to / name));
    RETURN_IF_ERROR(copy.Sync());
  }
  return error ? absl::UnavailableError(error.message()) : absl::OkStatus();
}

}  // namespace

absl::StatusOr<CommitTraces> ReadCommitTraces(const fs::path& folder) {
  CommitTraces traces;
  ASSIGN_OR_RETURN(traces.acks, AckFile::Read(folder / kAckFile));
  for (const Ack& ack : traces.acks) {
    traces.last_ack = std::max(traces.last_ack, ack.commit);
  }
  traces.has_broken_log =
      traces.last_ack == 0 && WalHidesCommits(folder / kWalFile);
  return traces;
}

absl::StatusOr<LogCheck> CheckLog(Sqlite& database,
                                  const CommitTraces& traces) {
  ASSIGN_OR_RETURN(const uint64_t stored, SelectLastCommit(database));
  const uint64_t last = traces.has_broken_log ? stored + 1 : traces.last_ack;
  LogCheck check = {.lost_commits = last > stored,
                    .last_commit = std::max(stored, last)};
  if (!check.lost_commits) return check;
  ASSIGN_OR_RETURN(const StoredHeaders headers, SelectHeaders(database));
  check.marks = MarksFor(headers, traces.acks, stored);
  return check;
}

absl::StatusOr<fs::path> KeepEvidence(const fs::path& folder) {
  const fs::path draft = folder / "damaged.new";
  fs::path kept = folder / absl::FormatTime("damaged-%Y%m%dT%H%M%E3SZ",
                                            absl::Now(), absl::UTCTimeZone());
  std::error_code ignored;
  fs::remove_all(draft, ignored);
  absl::Status status = CopyStoreFiles(folder, draft);
  if (status.ok()) status = RenameDurably(draft, kept);
  if (status.ok()) return kept;
  fs::remove_all(draft, ignored);
  return absl::DataLossError(absl::StrCat(
      "its log has lost acknowledged changes, and its files could not be "
      "copied before marking the sessions (",
      status.message(), ")"));
}

}  // namespace lintel::server
