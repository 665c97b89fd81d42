#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/substitute.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "clients/web/viewer_files.h"
#include "server/limits/limits.h"
#include "server/process/log.h"
#include "server/server.h"
#include "server/web/site.h"
#include "wire/session_id.h"
#include "wire/status_macros.h"

namespace lintel::cli {
namespace {

using server::Server;

struct ServeArguments : SceneArguments {
  server::ServerOptions serving = {
      .grpc = {.port = 7450}, .http = {.port = 7451}, .any_http_port = true};
  // The scene file of --open, if there is one.
  std::string input;
  bool in_memory = false;

  absl::LogSeverity log_level = absl::LogSeverity::kInfo;
};

// Returns a session id made from a file's name: "my house.lintel.json" gives
// "my_house". The id is short enough to take a suffix such as "-2".
std::string SessionIdFor(const std::string& path) {
  std::string id = std::filesystem::path(path).filename();
  id.resize(std::min({id.find('.'), id.size(), kMaxSessionIdLength - 8}));
  std::ranges::replace_if(id, std::not_fn(IsSessionIdCharacter), '_');
  return id.empty() || id[0] == '-' ? "scene" : id;
}

bool IsAskedToStop() {
  sigset_t pending;
  sigpending(&pending);
  return sigismember(&pending, SIGINT) == 1 ||
         sigismember(&pending, SIGTERM) == 1;
}

// Opens the file of --open as a session, and never replaces a stored one. If
// the session "house" was made from the same file, it is resumed. If it was
// made from another, the new session is named "house-2", and so on.
absl::StatusOr<v1::Session> Open(Server& server,
                                 const ServeArguments& arguments) {
  ASSIGN_OR_RETURN(const std::string file, ReadFile(arguments.input));
  const std::string id = SessionIdFor(arguments.input);
  absl::StatusOr<v1::Session> session =
      server.Open(id, file, arguments.reading, IsAskedToStop);
  for (int next = 2; absl::IsAlreadyExists(session.status()); ++next) {
    session = server.Open(absl::StrCat(id, "-", next), file, arguments.reading,
                          IsAskedToStop);
  }
  if (!session.ok()) return InFile(arguments.input, session.status());
  ReportWarnings(session->warnings());
  return session;
}

// Stops the server, or exits the process if that takes longer than `deadline`.
// Exiting loses no edit, since each is stored before it is acknowledged.
void Stop(std::unique_ptr<Server> server, absl::Duration deadline) {
  server::LogInfo("server-stopping");
  const std::future<void> stopped = std::async(std::launch::async, [&] {
    if (server->Stop()) {
      server = nullptr;
      return;
    }
    server::LogInfo("server-stopped");
    std::_Exit(EXIT_SUCCESS);
  });
  if (stopped.wait_for(absl::ToChronoMilliseconds(
          std::min(deadline, absl::Hours(24)))) != std::future_status::ready) {
    server::LogError("stop-deadline-passed");
    std::_Exit(EXIT_FAILURE);
  }
  server::LogInfo("server-stopped");
}

void PrintNextSteps(const Server& server, const v1::Session& session) {
  const char* const launcher = std::getenv("LINTEL_LAUNCHER");
  const std::string address = server.grpc_address().ToString();
  Print(absl::Substitute(
      session.id().empty() ? R"(
In another terminal, try:
  $0 session create SCENE$2
  $0 --help)"
                           : R"(
The session "$1" is open$3. In other terminals, try:
  $0 watch $1$2
  echo '{"edits":[{"create":{"id":"crate","item":{}}}]}' | $0 edit $1$2
  $0 export $1 -o $1.glb$2)",
      launcher != nullptr ? launcher : "lintel", session.id(),
      address == client::kDefaultServer ? "" : " --server " + address,
      session.revision() == 0
          ? ""
          : absl::StrCat(", as you left it at revision ", session.revision())));
}

// Raises the limit on open files as far as it goes. Each connection counts as
// one, and a shell's usual limit is only 1,024.
void AllowMostOpenFiles() {
  if (rlimit files = {}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

absl::Status Serve(const ServeArguments& arguments) {
  // Threads inherit the signal mask, so it must be set before any thread
  // starts.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  // With these signals ignored, a write to an oversized file or a closed socket
  // returns an error, and does not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  AllowMostOpenFiles();

  server::ServerOptions options = arguments.serving;
  const bool is_replica = !options.cluster.database.empty();
  ASSIGN_OR_RETURN(const std::string data,
                   arguments.in_memory || is_replica
                       ? options.data_folder
                       : DataFolderOr(options.data_folder));
  options.data_folder = data;
  options.viewer = ViewerFiles();
  server::StartLogging(arguments.log_level);
  ASSIGN_OR_RETURN(auto server,
                   Server::Start(*arguments.engine, std::move(options)));
  ASSIGN_OR_RETURN(const v1::Session opened, arguments.input.empty()
                                                 ? v1::Session()
                                                 : Open(*server, arguments));
  Print(absl::StrCat("Lintel is listening on ",
                     server->grpc_address().ToString(),
                     ", with metrics at http://",
                     server->http_address().ToString(), "/metrics"));
  Print(is_replica     ? "Sessions are stored in PostgreSQL"
        : data.empty() ? "Sessions end with the server"
                       : "Sessions are stored in " + data);
  PrintNextSteps(*server, opened);
  Print(absl::StrCat(
      "\nSee it at ",
      arguments.serving.tls.certificate.empty() ? "http://" : "https://",
      server->http_address().ToString(),
      opened.id().empty() ? "/" : "/?session=" + opened.id()));
  int signal = 0;
  sigwait(&stop_signals, &signal);
  Stop(std::move(server), arguments.serving.stop_time);
  return absl::OkStatus();
}

void AddAccessFlags(CLI::App& command, server::ServerOptions& options) {
  command.option_defaults()->group("ACCESS");
  AddText(command, "--tokens", "FILE", options.access.tokens,
          "Lines of `token SECRET TENANT view|edit|admin`; every call then "
          "needs one");
  AddText(command, "--signing-key", "FILE", options.access.signing_key,
          "At least 32 random characters, for `session token`");
  AddText(command, "--tls-cert", "FILE", options.tls.certificate,
          "The server's certificate chain");
  AddText(command, "--tls-key", "FILE", options.tls.key, "Its private key");
  AddText(command, "--tls-client-ca", "FILE", options.tls.client_roots,
          "Demand a client certificate that these signed");
  const auto allow = [&options](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      options.allowed_origins.push_back(
          ValueOrThrow("--allow-origin", server::ParseOrigin(text)));
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--allow-origin", allow,
          "A site whose pages may call the server, or its own public address")
      ->type_name("ORIGIN")
      ->delimiter(',');
  command.add_flag("--insecure", options.insecure,
                   "Listen beyond loopback with no tokens");
}

void AddClusterFlags(CLI::App& command, server::ClusterOptions& options) {
  command.option_defaults()->group("REPLICAS");
  AddDatabase(command, options.database)->excludes("--in-memory");
  AddParsed(command, "--advertise", "HOST:PORT", server::Address::Parse,
            options.advertised,
            "Where other replicas reach this one; by default where it listens");
  AddDuration(command, "--lease", options.lease,
              "Its sessions pass to others when it is silent this long")
      ->check([](const std::string& text) {
        absl::Duration lease;
        return absl::ParseDuration(text, &lease) && lease >= absl::Seconds(1) &&
                       lease <= absl::Hours(1)
                   ? ""
                   : "must be from 1s to 1h";
      });
  AddText(command, "--peer-ca", "FILE", options.peer_roots,
          "With TLS, the authorities that sign replicas' certificates");
  AddText(command, "--peer-name", "NAME", options.peer_name,
          "The name in those certificates, if not each one's host");
}

}  // namespace

void AddServe(const Commands& commands) {
  auto [command, arguments] =
      commands.Add("serve", Serve, "Run the server until interrupted",
                   "  lintel serve --open examples/house.lintel.json\n"
                   "  lintel serve --listen 0.0.0.0:7450 --data /srv/lintel "
                   "--tokens tokens.txt");
  server::ServerOptions& options = arguments.serving;
  AddAddress(command, "--listen", options.grpc,
             "For gRPC; port 0 takes a free one");
  AddAddress(command, "--http", options.http,
             "For the viewer, gRPC-Web, metrics and health; if the default is "
             "taken, a free port")
      ->each([&options](const std::string&) { options.any_http_port = false; });
  AddDataFolder(command, options.data_folder);
  command
      .add_flag("--in-memory", arguments.in_memory,
                "Store nothing: every session ends with the server")
      ->excludes("--data");
  AddText(command, "--open", "SCENE", arguments.input,
          "A scene file to open, as a session named after it");
  AddReadingFlags(command, arguments.reading);
  AddThreads(command, options.threads);
  AddDuration(command, "--idle-time", options.idle_time,
              "A stored session that is unused this long leaves memory");
  AddDuration(command, "--stuck-time", options.stuck_time,
              "A commit that takes longer fails the health checks");
  AddDuration(command, "--stop-time", options.stop_time,
              "The deadline for exiting after SIGTERM");
  AddChoice(command, "--log-level",
            {{"info", absl::LogSeverity::kInfo},
             {"warning", absl::LogSeverity::kWarning},
             {"error", absl::LogSeverity::kError}},
            arguments.log_level,
            "The least that is logged, as JSON on standard error");
  AddLibraryFlags(command, arguments);
  AddAccessFlags(command, options);
  AddClusterFlags(command, options.cluster);
  for (const Limit& limit : server::AllLimits(arguments.engine->schema)) {
    AddLimitFlag(command, limit, options.limits);
  }
  ReadFromVariables(command);
}

}  // namespace lintel::cli
