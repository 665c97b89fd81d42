#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "server/options.h"
#include "server/process/log.h"
#include "server/process/ticker.h"
#include "server/store/lease.h"
#include "server/store/loss_mark.h"
#include "server/store/migrate.h"
#include "server/store/postgres_store.h"
#include "server/store/sqlite_store.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

using server::Archive;

struct BackUpArguments : SceneArguments {
  std::string data;
  std::string copy;
};

struct RecoverArguments {
  std::string data;
};

struct MigrateArguments : SceneArguments {
  std::string data;
  server::ClusterOptions cluster;
};

std::string NameOf(const server::SessionKey& key) {
  return absl::StrCat("the session \"", key.id, "\" of ", key.tenant);
}

// Opens a data folder that has a store already, and that no server is using.
absl::StatusOr<std::unique_ptr<server::Store>> OpenStoppedStore(
    const std::string& flag) {
  ASSIGN_OR_RETURN(const std::string data, DataFolderOr(flag));
  if (!server::HoldsSqliteStore(data)) {
    return absl::NotFoundError(data + " holds no sessions");
  }
  // Only the log tells of a damaged write-ahead log, or why a database failed.
  server::StartLogging(absl::LogSeverity::kError);
  return server::OpenSqliteStore(data);
}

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
    Report("warning", absl::StrCat(NameOf(key), " was not copied: ",
                                   is_new.status().message()));
  }
  Print(absl::StrCat(copied, " copied, ", sessions.size() - copied - failed,
                     " there already, ", failed, " failed"));
  if (failed == 0) return absl::OkStatus();
  return absl::UnavailableError("some sessions are still only in the folder");
}

// Reads every session of a backup, and warns of each that is damaged.
absl::Status CheckCopy(Archive& copy) {
  ASSIGN_OR_RETURN(const auto sessions, copy.List());
  size_t damaged = 0;
  for (const auto& [key, header] : sessions) {
    absl::Status status =
        header.ok() ? copy.Read({key}, *header).status() : header.status();
    if (status.ok()) continue;
    if (!absl::IsDataLoss(status)) return status;
    ++damaged;
    Report("warning",
           absl::StrCat(NameOf(key), " is damaged: ", status.message()));
  }
  if (damaged == 0) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat("the copy was made, with damage in ", damaged, " of ",
                   sessions.size(), " sessions; keep your earlier backups"));
}

absl::Status BackUp(const BackUpArguments& arguments) {
  ASSIGN_OR_RETURN(const std::string data, DataFolderOr(arguments.data));
  ASSIGN_OR_RETURN(auto store, server::BackUpSqliteStore(data, arguments.copy));
  server::Metrics unread(*arguments.engine);
  Archive copy(std::move(store), unread);
  return CheckCopy(copy);
}

// Says what becomes of a session that is given `header`.
std::string FateOf(const server::SessionKey& key, std::string_view header) {
  if (header.empty()) return "is deleted, since nothing of it was left";
  const auto parsed = Archive::Unseal(key, header);
  return parsed.ok()
             ? absl::StrCat("goes on from revision ", parsed->revision())
             : absl::StrCat("is still damaged: ", parsed.status().message());
}

// Takes the loss mark off every session that has one.
absl::Status Recover(const RecoverArguments& arguments) {
  ASSIGN_OR_RETURN(const auto store, OpenStoppedStore(arguments.data));
  ASSIGN_OR_RETURN(const auto headers, store->ReadHeaders());
  bool found = false;
  for (const auto& [key, header] : headers) {
    const std::optional<std::string_view> last = server::UnderLossMark(header);
    if (!last) continue;
    const server::Store::Write write = {{key}, std::string(*last)};
    RETURN_IF_ERROR(store->Commit({&write}));
    Print(absl::StrCat(NameOf(key), " ", FateOf(key, *last)));
    found = true;
  }
  if (!found) Print("no session has lost changes to a damaged log");
  return absl::OkStatus();
}

// The migration holds a lease in the database, as a replica does. It is
// therefore safe while servers are using that database.
absl::Status Migrate(const MigrateArguments& arguments) {
  ASSIGN_OR_RETURN(auto folder, OpenStoppedStore(arguments.data));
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

void AddRecover(const Commands& commands) {
  auto [command, arguments] =
      commands.Add("recover", Recover,
                   "Accept the loss of changes to a damaged log, while the "
                   "server is stopped",
                   "  lintel recover --data /srv/lintel");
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
