#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "clients/cli/commands.h"
#include "clients/cli/io.h"
#include "proto/session_id.h"
#include "server/server.h"
#include "systems/standard_engine.h"

namespace lintel::cli {
namespace {

using server::Address;
using server::Server;

absl::StatusOr<std::unique_ptr<Server>> Start(const Arguments& arguments) {
  const absl::StatusOr<Address> grpc = Address::Parse(arguments.listen);
  if (!grpc.ok()) return grpc.status();
  const absl::StatusOr<Address> http =
      Address::Parse(arguments.http.empty() ? kDefaultHttp : arguments.http);
  if (!http.ok()) return http.status();
  auto server =
      Server::Start(StandardEngine(), {*grpc, *http, arguments.threads});
  if (server.ok() || !arguments.http.empty()) return server;
  // A second server on one machine should need only --listen.
  return Server::Start(StandardEngine(), {*grpc, {}, arguments.threads});
}

// The file's name up to its first dot, made into a valid id.
std::string SessionIdFor(const std::string& path) {
  std::string id = std::filesystem::path(path).filename();
  id.resize(std::min({id.find('.'), id.size(), kMaxSessionIdLength}));
  std::ranges::replace_if(id, std::not_fn(IsSessionIdCharacter), '_');
  return id.empty() || id[0] == '-' ? "scene" : id;
}

void PrintNextSteps(const Server& server, const std::string& session) {
  const char* const launcher = std::getenv("LINTEL_LAUNCHER");
  const std::string address = server.grpc_address().ToString();
  Print(absl::Substitute(
      session.empty() ? R"(
In another terminal, try:
  $0 session create SCENE$2
  $0 --help)"
                      : R"(
The session "$1" is open. In other terminals, try:
  $0 watch $1$2
  echo '{"edits":[{"create":{"id":"crate","item":{}}}]}' | $0 edit $1$2
  $0 export $1 -o $1.glb$2)",
      launcher != nullptr ? launcher : "lintel", session,
      address == client::kDefaultServer ? "" : " --server " + address));
}

}  // namespace

absl::Status Serve(const Arguments& arguments) {
  // Threads inherit the mask, so it must be set before any is started.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  if (!arguments.data.empty()) {
    Report(
        "warning",
        "--data is ignored: sessions live in memory, and end with the server");
  }
  const absl::StatusOr<std::unique_ptr<Server>> server = Start(arguments);
  if (!server.ok()) return server.status();
  std::string opened;
  if (!arguments.input.empty()) {
    absl::StatusOr<std::string> file = ReadFile(arguments.input);
    if (!file.ok()) return file.status();
    opened = SessionIdFor(arguments.input);
    const auto session =
        (*server)->Open(opened, *std::move(file), arguments.units);
    if (!session.ok()) return InFile(arguments.input, session.status());
    ReportWarnings(*session);
  }
  Print(absl::StrCat("Lintel is listening on ",
                     (*server)->grpc_address().ToString(),
                     ", with metrics at http://",
                     (*server)->http_address().ToString(), "/metrics"));
  PrintNextSteps(**server, opened);
  int signal = 0;
  sigwait(&stop_signals, &signal);
  return absl::OkStatus();
}

}  // namespace lintel::cli
