#ifndef LINTEL_CLIENTS_CLI_COMMANDS_H_
#define LINTEL_CLIENTS_CLI_COMMANDS_H_

#include <map>
#include <optional>
#include <string>

#include "absl/base/log_severity.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "clients/cli/batch/options.h"
#include "clients/cpp/client.h"
#include "server/options.h"

// The commands of `lintel`. Each prints its own results and warnings, and
// returns its error for main to print.

namespace lintel {
struct Engine;
}  // namespace lintel

namespace lintel::cli {

enum class Graph { kNone, kDot, kMermaid };

// How a client command reaches its server.
struct Remote {
  std::string server = client::kDefaultServer;
  // Whether that was asked for.
  bool named = false;
  std::string token;
  bool tls = false;
  // Paths of PEM files. Each implies `tls`.
  std::string roots;
  std::string certificate;
  std::string key;
  std::optional<absl::Duration> wait;
};

// Every command's arguments. Those not given are empty.
struct Arguments {
  const Engine* engine;
  Remote remote;
  std::string session;
  std::string input;
  std::string output;
  std::string report;
  v1::Units units = v1::UNITS_METRES;
  int threads = 0;
  bool json = false;
  bool authored = false;
  bool once = false;
  bool compress = false;
  bool follow = false;
  bool force = false;
  bool csv = false;
  std::string assets;
  std::string catalogue;
  bool rooms = false;
  bool clashes = false;
  v1::ExportOptions exporting;
  bool per_level = false;
  v1::CastRayRequest ray;
  std::string query;
  std::string subtree;
  Graph graph = Graph::kNone;
  v1::UpdateClockRequest clock;

  std::string new_id;
  bool ephemeral = false;
  std::map<std::string, std::string> labels;
  std::optional<absl::Duration> ttl;
  bool never_expire = false;
  bool lift_quarantine = false;
  bool may_edit = false;

  BatchOptions batch;

  server::ServerOptions serving = {
      .grpc = {.port = 7450}, .http = {.port = 7451}, .any_http_port = true};
  bool in_memory = false;
  absl::Duration stop_time = absl::Seconds(20);
  absl::LogSeverity log_level = absl::LogSeverity::kInfo;
};

// That of --data, or else the user's own.
absl::StatusOr<std::string> DataFolderOf(const Arguments& arguments);

absl::Status Serve(const Arguments& arguments);
absl::Status BackUp(const Arguments& arguments);
absl::Status Migrate(const Arguments& arguments);
absl::Status CheckHealth(const Arguments& arguments);
absl::Status Build(const Arguments& arguments);
absl::Status BuildBatch(const Arguments& arguments);
// These five take a scene file or a session.
absl::Status ShowQuantities(const Arguments& arguments);
absl::Status ShowRooms(const Arguments& arguments);
absl::Status ShowClashes(const Arguments& arguments);
absl::Status CheckPlacement(const Arguments& arguments);
absl::Status CastRay(const Arguments& arguments);

absl::Status ShowSystems(const Arguments& arguments);
absl::Status ShowPlugins(const Arguments& arguments);

absl::StatusOr<client::Client> Connect(const Remote& remote);

absl::Status CreateSession(const client::Client& client,
                           const Arguments& arguments);
absl::Status ForkSession(const client::Client& client,
                         const Arguments& arguments);
absl::Status ListSessions(const client::Client& client,
                          const Arguments& arguments);
absl::Status ShowSession(const client::Client& client,
                         const Arguments& arguments);
absl::Status UpdateSession(const client::Client& client,
                           const Arguments& arguments);
absl::Status DeleteSession(const client::Client& client,
                           const Arguments& arguments);
absl::Status CreateToken(const client::Client& client,
                         const Arguments& arguments);
absl::Status Export(const client::Client& client, const Arguments& arguments);
absl::Status Edit(const client::Client& client, const Arguments& arguments);
absl::Status Sync(const client::Client& client, const Arguments& arguments);
absl::Status Query(const client::Client& client, const Arguments& arguments);
absl::Status RunClock(const client::Client& client, const Arguments& arguments);
absl::Status Watch(const client::Client& client, const Arguments& arguments);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_COMMANDS_H_
