#include <cstdlib>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "server/process/log.h"
#include "server/process/ticker.h"
#include "server/store/lease.h"
#include "server/store/migrate.h"
#include "server/store/postgres_store.h"
#include "server/store/sqlite_store.h"

namespace lintel::cli {
namespace {

using server::Archive;

absl::Status CopyAll(Archive& from, Archive& to, server::ReplicaId self) {
  const auto sessions = from.List();
  if (!sessions.ok()) return sessions.status();
  size_t copied = 0;
  size_t failed = 0;
  for (const auto& [key, header] : *sessions) {
    const absl::StatusOr<bool> is_new =
        header.ok() ? server::CopySession(from, key, *header, to, self)
                    : header.status();
    if (is_new.ok()) {
      copied += *is_new ? 1 : 0;
      continue;
    }
    ++failed;
    Report("warning",
           absl::StrCat("the session \"", key.id, "\" of ", key.tenant,
                        " was not copied: ", is_new.status().message()));
  }
  Print(absl::StrCat(copied, " copied, ", sessions->size() - copied - failed,
                     " there already, ", failed, " failed"));
  if (failed == 0) return absl::OkStatus();
  return absl::UnavailableError("some sessions are still only in the folder");
}

}  // namespace

absl::StatusOr<std::string> DataFolderOf(const Arguments& arguments) {
  if (!arguments.serving.data_folder.empty()) {
    return arguments.serving.data_folder;
  }
  for (const auto& [variable, below] :
       {std::pair("XDG_DATA_HOME", "/lintel"),
        std::pair("HOME", "/.local/share/lintel")}) {
    const char* const folder = std::getenv(variable);
    if (folder != nullptr && *folder != '\0') {
      return absl::StrCat(folder, below);
    }
  }
  return absl::FailedPreconditionError(
      "there is no home folder to store sessions in: give --data DIR");
}

absl::Status BackUp(const Arguments& arguments) {
  const absl::StatusOr<std::string> data = DataFolderOf(arguments);
  return data.ok() ? server::BackUpSqliteStore(*data, arguments.output)
                   : data.status();
}

// It holds a lease as a replica would, so servers may be using the database.
absl::Status Migrate(const Arguments& arguments) {
  const absl::StatusOr<std::string> data = DataFolderOf(arguments);
  if (!data.ok()) return data.status();
  if (!server::HoldsSqliteStore(*data)) {
    return absl::NotFoundError(*data + " holds no sessions");
  }
  // Only the log says why a database was lost.
  server::StartLogging(absl::LogSeverity::kError);
  auto folder = server::OpenSqliteStore(*data);
  if (!folder.ok()) return folder.status();
  const server::ClusterOptions& cluster = arguments.serving.cluster;
  auto database = server::OpenPostgresStore(cluster.database);
  if (!database.ok()) return database.status();
  server::Metrics unread(*arguments.engine);
  Archive from(*std::move(folder), unread);
  Archive to(*std::move(database), unread);
  server::Lease lease(*to.directory(), cluster.lease);
  absl::Status status = lease.Join(/*address=*/"");
  if (!status.ok()) return status;
  {
    const server::ReplicaId self = lease.self();
    const server::Ticker renewals(cluster.lease / 4,
                                  [&] { lease.Renew().IgnoreError(); });
    status = CopyAll(from, to, self);
  }
  lease.Leave().IgnoreError();
  return status;
}

}  // namespace lintel::cli
