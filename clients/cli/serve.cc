#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "clients/web/viewer_files.h"
#include "server/process/log.h"
#include "server/server.h"
#include "wire/session_id.h"

namespace lintel::cli {
namespace {

using server::Server;

// The file's name up to its first dot, made into a valid id with room for a
// suffix.
std::string SessionIdFor(const std::string& path) {
  std::string id = std::filesystem::path(path).filename();
  id.resize(std::min({id.find('.'), id.size(), kMaxSessionIdLength - 8}));
  std::ranges::replace_if(id, std::not_fn(IsSessionIdCharacter), '_');
  return id.empty() || id[0] == '-' ? "scene" : id;
}

// A stored session is someone's work, so it is never replaced: one from this
// very file is resumed, and any other makes this one take the next free name.
absl::StatusOr<v1::Session> Open(Server& server, const Arguments& arguments) {
  const absl::StatusOr<std::string> file = ReadFile(arguments.input);
  if (!file.ok()) return file.status();
  const std::string id = SessionIdFor(arguments.input);
  absl::StatusOr<v1::Session> session = server.Open(id, *file, arguments.units);
  for (int next = 2; absl::IsAlreadyExists(session.status()); ++next) {
    session = server.Open(absl::StrCat(id, "-", next), *file, arguments.units);
  }
  if (!session.ok()) return InFile(arguments.input, session.status());
  ReportWarnings(*session);
  return session;
}

// Whatever has been acknowledged is stored, so cutting it short loses nothing.
void Stop(std::unique_ptr<Server> server, absl::Duration deadline) {
  server::LogInfo("server-stopping");
  const std::future<void> stopped =
      std::async(std::launch::async, [&] { server = nullptr; });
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

// Each connection is a file, and a shell's usual limit is 1,024.
void AllowMostOpenFiles() {
  if (rlimit files = {}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

}  // namespace

absl::Status Serve(const Arguments& arguments) {
  // Threads inherit the mask, so it must be set before any is started.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  // These are then errors from a write, like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  AllowMostOpenFiles();

  server::ServerOptions options = arguments.serving;
  const bool is_replica = !options.cluster.database.empty();
  const absl::StatusOr<std::string> data = arguments.in_memory || is_replica
                                               ? options.data_folder
                                               : DataFolderOf(arguments);
  if (!data.ok()) return data.status();
  options.data_folder = *data;
  options.threads = arguments.threads;
  options.viewer = ViewerFiles();
  server::StartLogging(arguments.log_level);
  auto server = Server::Start(*arguments.engine, std::move(options));
  if (!server.ok()) return server.status();
  const absl::StatusOr<v1::Session> opened =
      arguments.input.empty() ? v1::Session() : Open(**server, arguments);
  if (!opened.ok()) return opened.status();
  Print(absl::StrCat("Lintel is listening on ",
                     (*server)->grpc_address().ToString(),
                     ", with metrics at http://",
                     (*server)->http_address().ToString(), "/metrics"));
  Print(is_replica      ? "Sessions are stored in PostgreSQL"
        : data->empty() ? "Sessions end with the server"
                        : "Sessions are stored in " + *data);
  PrintNextSteps(**server, *opened);
  Print(absl::StrCat(
      "\nSee it at ",
      arguments.serving.tls.certificate.empty() ? "http://" : "https://",
      (*server)->http_address().ToString(),
      opened->id().empty() ? "/" : "/?session=" + opened->id()));
  int signal = 0;
  sigwait(&stop_signals, &signal);
  Stop(*std::move(server), arguments.stop_time);
  return absl::OkStatus();
}

}  // namespace lintel::cli
