#include <utility>

#include "absl/strings/str_cat.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "server/options.h"
#include "server/process/log.h"
#include "server/process/ticker.h"
#include "server/store/lease.h"
#include "server/store/migrate.h"
#include "server/store/postgres_store.h"
#include "server/store/sqlite_store.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

using server::Archive;

struct BackUpArguments {
  std::string data;
  std::string copy;
};

struct MigrateArguments : SceneArguments {
  std::string data;
  server::ClusterOptions cluster;
};

absl::Status CopyAll(Archive& from, Archive& to, server::ReplicaId self) {
  ASSIGN_OR_RETURN(const auto sessions, from.List());
  size_t copied = 0;
  size_t failed = 0;
  for (const auto& [key, header] : sessions) {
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
  Print(absl::StrCat(copied, " copied, ", sessions.size() - copied - failed,
                     " there already, ", failed, " failed"));
  if (failed == 0) return absl::OkStatus();
  return absl::UnavailableError("some sessions are still only in the folder");
}

absl::Status BackUp(const BackUpArguments& arguments) {
  ASSIGN_OR_RETURN(const std::string data, DataFolderOr(arguments.data));
  return server::BackUpSqliteStore(data, arguments.copy);
}

// The migration holds a lease in the database, as a replica does. It is
// therefore safe while servers are using that database.
absl::Status Migrate(const MigrateArguments& arguments) {
  ASSIGN_OR_RETURN(const std::string data, DataFolderOr(arguments.data));
  if (!server::HoldsSqliteStore(data)) {
    return absl::NotFoundError(data + " holds no sessions");
  }
  // If the connection to the database breaks, only the log gives the reason.
  server::StartLogging(absl::LogSeverity::kError);
  ASSIGN_OR_RETURN(auto folder, server::OpenSqliteStore(data));
  const server::ClusterOptions& cluster = arguments.cluster;
  ASSIGN_OR_RETURN(auto database, server::OpenPostgresStore(cluster.database));
  server::Metrics unread(*arguments.engine);
  Archive from(std::move(folder), unread);
  Archive to(std::move(database), unread);
  server::Lease lease(*to.directory(), cluster.lease);
  absl::Status status = lease.Join(/*address=*/"");
  RETURN_IF_ERROR(status);
  {
    const server::ReplicaId self = lease.self();
    const server::Ticker renewals(cluster.lease / 4,
                                  [&] { lease.Renew().IgnoreError(); });
    status = CopyAll(from, to, self);
  }
  lease.Leave().IgnoreError();
  return status;
}

}  // namespace

void AddBackUp(const Commands& commands) {
  auto [command, arguments] = commands.Add(
      "backup", BackUp, "Copy a data folder, even while a server is using it",
      "  lintel backup --data /srv/lintel /backups/monday\n"
      "  lintel serve --data /backups/monday");
  command.add_option("COPY", arguments.copy, "The folder to make")->required();
  AddDataFolder(command, arguments.data);
}

void AddMigrate(const Commands& commands) {
  auto [command, arguments] =
      commands.Add("migrate", Migrate,
                   "Copy a stopped server's sessions from SQLite to PostgreSQL",
                   "  lintel migrate --data /srv/lintel --database "
                   "postgresql://db/lintel");
  AddDataFolder(command, arguments.data);
  AddDatabase(command, arguments.cluster.database)->required();
}

}  // namespace lintel::cli
